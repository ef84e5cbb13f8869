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
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.WritingTo;
import org.jni.internal.read.LineRecords;
import org.jni.internal.read.SplitInfo;
import org.jni.internal.sort.Merge;
import org.jni.internal.write.LineBuffer;
import org.jni.internal.write.ReportingTo;

/**
 * Stand in front of an accelerated job's own Mapper and Reducer. Each gives its step a context
 * whose reader and writer work in blocks.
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
      runStep(
          task,
          task.getNumReduceTasks() == 0 ? TaskCounter.MAP_OUTPUT_RECORDS : null,
          (out, reporter) ->
              own.run(
                  new WrappedMapper<>()
                      .getMapContext(
                          new MapContextImpl<>(
                              conf,
                              task.getTaskAttemptID(),
                              new LineRecords(task, split),
                              out,
                              task.getOutputCommitter(),
                              reporter,
                              task.getInputSplit()))));
      RouteCounters.count(task, RouteCounters.READ);
    }
  }

  /** Stands in front of the job's own Reducer. */
  public static final class FastReducer extends Reducer<Object, Object, Object, Object> {
    @Override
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
        runStep(
            task,
            TaskCounter.REDUCE_OUTPUT_RECORDS,
            (out, reporter) -> merge.groups(task, out, reporter).runThrough(own));
      }
    }
  }

  @SuppressWarnings("unchecked") // Hadoop does not check a step's type arguments either.
  private static <T> T instantiate(Configuration conf, String setting, Class<?> base) {
    return (T) ReflectionUtils.newInstance(conf.getClass(setting, base), conf);
  }

  /** Makes a context and runs the job's own code on it. */
  private interface Step {
    void run(RecordWriter<Object, Object> out, StatusReporter reporter)
        throws IOException, InterruptedException;
  }

  /**
   * {@code written} counts what the output format gets. It is null for a step that feeds a sort.
   */
  private static void runStep(
      TaskInputOutputContext<?, ?, Object, Object> task, TaskCounter written, Step step)
      throws IOException, InterruptedException {
    if (written == null || !TaskPlan.takesBlocksOfLines(task.getConfiguration())) {
      step.run(new WritingTo(task::write), new ReportingTo(task));
      return;
    }
    try (LineBuffer lines = new LineBuffer(task, written)) {
      step.run(lines, lines.reporter());
      lines.close(task);
    }
    RouteCounters.count(task, RouteCounters.WRITE);
  }
}
