package org.jni.sort;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jni.io.Packer;

/** Gathers a Java combiner's records in blocks. A write to a segment passes many streams. */
final class CombinerOutput implements OutputCollector<Object, Object> {
  private final Packer frames = Packer.inHeap();
  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final Reporter reporter;
  private RunFiles.Segment segment;
  private int records;

  CombinerOutput(JobConf job, Reporter reporter) {
    keyClass = job.getMapOutputKeyClass();
    valueClass = job.getMapOutputValueClass();
    this.reporter = reporter;
  }

  synchronized void writeTo(RunFiles.Segment next) {
    segment = next;
  }

  /** A Streaming combiner collects on a thread of its own. */
  @Override
  public synchronized void collect(Object key, Object value) throws IOException {
    if (key.getClass() != keyClass || value.getClass() != valueClass) {
      throw new IOException(
          String.format(
              "The combiner must emit (%s, %s), not (%s, %s)",
              keyClass.getName(),
              valueClass.getName(),
              key.getClass().getName(),
              value.getClass().getName()));
    }
    frames.putFrame(-1, (Writable) key, (Writable) value);
    records++;
    if (frames.length() >= Packer.BLOCK_BYTES) {
      flush();
    }
  }

  synchronized void flush() throws IOException {
    if (records == 0) {
      return;
    }
    segment.write(frames.bytes(), frames.length(), records);
    reporter.incrCounter(TaskCounter.COMBINE_OUTPUT_RECORDS, records);
    frames.clear();
    records = 0;
  }
}
