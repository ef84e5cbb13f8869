package org.jni.internal.task;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.QuickCounter;
import org.jni.internal.read.LineRecords;
import org.jni.internal.read.SplitInfo;
import org.jni.internal.sort.Merge;
import org.jni.internal.sort.Neighbours;
import org.jni.internal.sort.SortedRecords;
import org.jni.internal.write.LineBuffer;
import org.jni.internal.write.ReportingTo;

/**
 * Stand in front of an accelerated job's own Mapper and Reducer. Each gives its step a context of
 * Hadoop's own class, with a reader and a writer that work in blocks.
 */
@InterfaceAudience.Private
public final class JavaSteps {
  /** The settings that name the job's own classes meanwhile. */
  public static final String OWN_MAPPER = "rust.accelerate.mapper";

  public static final String OWN_REDUCER = "rust.accelerate.reducer";

  private JavaSteps() {}

  static boolean hasFastMapper(Configuration conf) {
    return FastMapper.class.getName().equals(conf.get(MRJobConfig.MAP_CLASS_ATTR));
  }

  static boolean hasFastReducer(Configuration conf) {
    return FastReducer.class.getName().equals(conf.get(MRJobConfig.REDUCE_CLASS_ATTR));
  }

  /** Shows the job its own classes again. */
  public static void stepAside(Configuration conf) {
    if (hasFastMapper(conf)) {
      Fronts.move(conf, OWN_MAPPER, MRJobConfig.MAP_CLASS_ATTR);
    }
    if (hasFastReducer(conf)) {
      Fronts.move(conf, OWN_REDUCER, MRJobConfig.REDUCE_CLASS_ATTR);
    }
    PlannedInputFormat.stepAside(conf);
  }

  /** Stands in front of the job's own Mapper. */
  public static final class FastMapper extends Mapper<Object, Object, Object, Object>
      implements Configurable {
    private Mapper<Object, Object, Object, Object> own;
    private Configuration settings;

    /** Hadoop would make the job's own class at this point, where it may still change settings. */
    @Override
    public void setConf(Configuration conf) {
      settings = conf;
      own = instantiate(conf, OWN_MAPPER, Mapper.class);
    }

    @Override
    public Configuration getConf() {
      return settings;
    }

    @Override
    public void run(Context task) throws IOException, InterruptedException {
      JobConf conf = Fronts.jobConf(task.getConfiguration());
      SplitInfo split = new SplitInfo(task.getInputSplit(), conf);
      boolean readsLines = TaskPlan.readsLines(conf, split);
      stepAside(conf);
      if (!readsLines) {
        own.run(task);
        return;
      }
      RecordWriter<Object, Object> out =
          writer(task, task.getNumReduceTasks() == 0, TaskCounter.MAP_OUTPUT_RECORDS);
      own.run(
          new WrappedMapper<>()
              .getMapContext(
                  new MapContextImpl<>(
                      conf,
                      task.getTaskAttemptID(),
                      new LineRecords(task, split),
                      out,
                      task.getOutputCommitter(),
                      new ReportingTo(task),
                      task.getInputSplit())));
      finish(task, out);
      RouteCounters.count(task, RouteCounters.READ);
    }
  }

  /** Stands in front of the job's own Reducer. */
  public static final class FastReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    @SuppressWarnings("unchecked") // The context takes the job's classes, whatever they are.
    public void run(Context task) throws IOException, InterruptedException {
      JobConf conf = Fronts.jobConf(task.getConfiguration());
      // Hadoop does not close the shuffle when a reducer fails.
      try (Merge merge = MergingShuffle.OF_TASK.take(task.getTaskAttemptID())) {
        stepAside(conf);
        Reducer<Object, Object, Object, Object> own =
            instantiate(conf, MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class);
        if (merge == null) {
          own.run(task);
          return;
        }
        RecordWriter<Object, Object> out = writer(task, true, TaskCounter.REDUCE_OUTPUT_RECORDS);
        own.run(
            new WrappedReducer<>()
                .getReducerContext(
                    new ReduceContextImpl<>(
                        conf,
                        task.getTaskAttemptID(),
                        new SortedRecords(merge, new Progress(), task),
                        new QuickCounter(task.getCounter(TaskCounter.REDUCE_INPUT_GROUPS)),
                        new QuickCounter(task.getCounter(TaskCounter.REDUCE_INPUT_RECORDS)),
                        out,
                        task.getOutputCommitter(),
                        new ReportingTo(task),
                        Neighbours.grouping(conf.getOutputValueGroupingComparator()),
                        (Class<Object>) conf.getMapOutputKeyClass(),
                        (Class<Object>) conf.getMapOutputValueClass())));
        finish(task, out);
      }
    }
  }

  @SuppressWarnings("unchecked") // Hadoop does not check a step's type arguments either.
  private static <T> T instantiate(Configuration conf, String setting, Class<?> base) {
    return (T) ReflectionUtils.newInstance(conf.getClass(setting, base), conf);
  }

  private static RecordWriter<Object, Object> writer(
      TaskInputOutputContext<?, ?, Object, Object> task, boolean feedsFormat, TaskCounter records) {
    Configuration conf = task.getConfiguration();
    if (feedsFormat && TaskPlan.takesBlocksOfLines(conf)) {
      return new LineBuffer(
          task::write, task.getCounter(records), conf.get(TextOutputFormat.SEPARATOR, "\t"));
    }
    return new RecordWriter<Object, Object>() {
      @Override
      public void write(Object key, Object value) throws IOException, InterruptedException {
        task.write(key, value);
      }

      @Override
      public void close(TaskAttemptContext unused) {}
    };
  }

  private static void finish(TaskAttemptContext task, RecordWriter<?, ?> out)
      throws IOException, InterruptedException {
    out.close(task);
    if (out instanceof LineBuffer) {
      RouteCounters.count(task, RouteCounters.WRITE);
    }
  }
}
