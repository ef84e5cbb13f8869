package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.Progressable;
import org.jni.internal.bridge.TaskThread;

/** Runs the job's Java combiner over a segment, and gathers its records in blocks. */
final class Combiner implements OutputCollector<Object, Object> {
  private final Task.CombinerRunner<Object, Object> runner;
  private final Progressable reporter;
  private final JobConf job;
  private final Counters.Counter outputRecords;

  /** Null between segments. */
  private OutputStream segment;

  private RecordPacker packer;

  private Combiner(Task.CombinerRunner<Object, Object> runner, MapOutputCollector.Context task)
      throws IOException {
    this.runner = runner;
    reporter = task.getReporter();
    job = task.getJobConf();
    outputRecords = task.getReporter().getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS);
  }

  /** Null if the job has none. */
  static Combiner of(MapOutputCollector.Context task) throws IOException, ClassNotFoundException {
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
        runner.combine(records, this);
        end();
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      throw TaskThread.interrupted(e);
    }
    return outputRecords.getValue() - before;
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
