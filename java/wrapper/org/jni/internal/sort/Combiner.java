package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.QuickCounter;
import org.jni.internal.bridge.TaskThread;

/** Runs the job's Java combiner over a segment, and gathers its records in blocks. */
final class Combiner implements OutputCollector<Object, Object> {
  private final Task.CombinerRunner<Object, Object> runner;
  private final Task.TaskReporter reporter;
  private final JobConf job;
  private final TaskAttemptID attempt;
  private final Counter outputRecords;

  /** Both are null for a combiner of the old API. */
  private final Class<?> newApiClass;

  private final RawComparator<Object> grouping;

  /** Null between segments. */
  private OutputStream segment;

  private RecordPacker packer;

  private Combiner(Task.CombinerRunner<Object, Object> runner, MapOutputCollector.Context task) {
    this.runner = runner;
    reporter = task.getReporter();
    job = task.getJobConf();
    newApiClass =
        job.getCombinerClass() == null ? job.getClass(MRJobConfig.COMBINE_CLASS_ATTR, null) : null;
    grouping =
        newApiClass == null ? null : Neighbours.grouping(job.getCombinerKeyGroupingComparator());
    attempt = task.getMapTask().getTaskID();
    outputRecords = new QuickCounter(reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS));
  }

  /** Null if the job has none. */
  static Combiner of(MapOutputCollector.Context task) throws ClassNotFoundException {
    Task.TaskReporter reporter = task.getReporter();
    Task.CombinerRunner<Object, Object> runner =
        Task.CombinerRunner.create(
            task.getJobConf(),
            task.getMapTask().getTaskID(),
            reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS),
            reporter,
            null);
    return runner == null ? null : new Combiner(runner, task);
  }

  /** Returns the number of records written. */
  long combine(InputStream frames, OutputStream out) throws IOException {
    SortedRecords records = new SortedRecords(frames, new Progress(), reporter);
    long before = outputRecords.getValue();
    try {
      if (records.hasNext()) {
        begin(out);
        run(records);
        end();
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      throw TaskThread.interrupted(e);
    }
    return outputRecords.getValue() - before;
  }

  /** Hadoop's runner for the new API would deserialize each key three times. */
  @SuppressWarnings("unchecked") // The context takes the job's classes, whatever they are.
  private void run(SortedRecords records)
      throws IOException, InterruptedException, ClassNotFoundException {
    if (newApiClass == null) {
      runner.combine(records, this);
      return;
    }
    RecordWriter<Object, Object> out =
        new RecordWriter<Object, Object>() {
          @Override
          public void write(Object key, Object value) throws IOException {
            collect(key, value);
          }

          @Override
          public void close(TaskAttemptContext unused) {}
        };
    ReduceContext<Object, Object, Object, Object> context =
        new ReduceContextImpl<>(
            job,
            attempt,
            records,
            null,
            new QuickCounter(reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS)),
            out,
            null,
            reporter,
            grouping,
            (Class<Object>) job.getMapOutputKeyClass(),
            (Class<Object>) job.getMapOutputValueClass());
    ((Reducer<Object, Object, Object, Object>) ReflectionUtils.newInstance(newApiClass, job))
        .run(new WrappedReducer<>().getReducerContext(context));
  }

  /** A Streaming combiner collects on a thread of its own. */
  @Override
  public synchronized void collect(Object key, Object value) throws IOException {
    if (segment == null) {
      throw new IOException("The combiner emitted a record after it had returned");
    }
    packer.put(-1, key, value);
    outputRecords.increment(1);
    if (packer.isFull()) {
      flush();
    }
  }

  /** Like Hadoop, this makes the serializers on the thread that combines. */
  private synchronized void begin(OutputStream out) throws IOException {
    packer = new RecordPacker(job, "combiner");
    segment = out;
  }

  private synchronized void end() throws IOException {
    flush();
    segment = null;
  }

  private void flush() throws IOException {
    RunStore.writeInPieces(packer.block.bytes(), 0, packer.block.length(), segment);
    packer.block.recycle();
  }
}
