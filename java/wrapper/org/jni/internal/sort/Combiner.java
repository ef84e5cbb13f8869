package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.QuickCounter;
import org.jni.internal.bridge.TaskThread;
import org.jni.internal.bridge.WritingTo;

/** Runs the job's Java combiner over a segment, and gathers its records in blocks. */
final class Combiner implements OutputCollector<Object, Object> {
  private final JobConf job;
  private final Task.TaskReporter reporter;
  private final TaskAttemptID attempt;
  private final Sorting sorting;
  private final Counter outputRecords;

  /** Null for a combiner of the new API. */
  private final Task.CombinerRunner<Object, Object> oldApi;

  /** Null between segments. */
  private OutputStream segment;

  private RecordPacker packer;

  private Combiner(MapOutputCollector.Context task, Sorting sorting) throws ClassNotFoundException {
    this.sorting = sorting;
    job = task.getJobConf();
    reporter = task.getReporter();
    attempt = task.getMapTask().getTaskID();
    outputRecords = new QuickCounter(reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS));
    Counters.Counter inputRecords = reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS);
    oldApi =
        job.getCombinerClass() == null
            ? null
            : Task.CombinerRunner.create(job, attempt, inputRecords, reporter, null);
  }

  /** Null if the job has none. */
  static Combiner of(MapOutputCollector.Context task, Sorting sorting)
      throws ClassNotFoundException {
    JobConf job = task.getJobConf();
    boolean hasOne = job.getCombinerClass() != null || newApiClass(job) != null;
    return hasOne ? new Combiner(task, sorting) : null;
  }

  private static Class<?> newApiClass(JobConf job) {
    return job.getClass(MRJobConfig.COMBINE_CLASS_ATTR, null);
  }

  /** Returns the number of records written. */
  long combine(InputStream frames, OutputStream out) throws IOException {
    long before = outputRecords.getValue();
    try {
      FrameReader records = new FrameReader(frames);
      if (records.next()) {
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

  @SuppressWarnings("unchecked") // Hadoop does not check a combiner's type arguments either.
  private void run(FrameReader records)
      throws IOException, InterruptedException, ClassNotFoundException {
    if (oldApi != null) {
      oldApi.combine(new SortedRecords(records, new Progress(), reporter), this);
      return;
    }
    Object combiner = ReflectionUtils.newInstance(newApiClass(job), job);
    new Groups(job, attempt, sorting, records, new WritingTo(this::collect), null, reporter)
        .runThrough((Reducer<Object, Object, Object, Object>) combiner);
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
