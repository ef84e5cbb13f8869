package org.jni.internal.write;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.counters.FrameworkCounterGroup.FrameworkCounter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.QuickCounter;

/**
 * Gathers the lines of a Java mapper or reducer, and writes them as blocks. Hadoop adds up the file
 * system's statistics around each write, and each passes through a checksum.
 */
@InterfaceAudience.Private
public final class LineBuffer extends RecordWriter<Object, Object> implements Closeable {
  private final Packer block = new Packer();
  private final RecordWriter<Object, Object> lines;
  private final TaskInputOutputContext<?, ?, Object, Object> task;
  private final Counter outputRecords;
  private final LineOutput blocks;

  /** What the job sees of that counter, which another thread keeps, and later. */
  private final Counter shownRecords;

  private long passedRecords;

  /** The bytes of whole lines. */
  private int length;

  public LineBuffer(TaskInputOutputContext<?, ?, Object, Object> task, TaskCounter records) {
    this.task = task;
    outputRecords = task.getCounter(records).getUnderlyingCounter();
    shownRecords = new QuickCounter(new FrameworkCounter<>(records, TaskCounter.class.getName()));
    String separator = task.getConfiguration().get(TextOutputFormat.SEPARATOR, "\t");
    lines = new HadoopsLayout().writerTo(block, separator);
    blocks = new LineOutput(task::write, outputRecords);
  }

  /** For the context of the step that writes here. */
  public StatusReporter reporter() {
    return new ReportingTo(
        task,
        counter ->
            counter != null && counter.getUnderlyingCounter() == outputRecords
                ? shownRecords
                : counter);
  }

  @Override
  public synchronized void write(Object key, Object value)
      throws IOException, InterruptedException {
    if (isLarge(key) || isLarge(value)) {
      close(null);
      task.write(key, value);
      passedRecords++;
    } else {
      lines.write(key, value);
      length = block.length();
    }
    shownRecords.increment(1);
    if (length >= Packer.BLOCK_BYTES) {
      passOn();
    }
  }

  private static boolean isLarge(Object field) {
    return field instanceof BinaryComparable
        && ((BinaryComparable) field).getLength() > Packer.BLOCK_BYTES;
  }

  /** Writes what is gathered. More may follow. */
  @Override
  public synchronized void close(TaskAttemptContext unused)
      throws IOException, InterruptedException {
    passOn();
    blocks.flush();
  }

  private void passOn() throws IOException, InterruptedException {
    int gathered = length;
    long records = shownRecords.getValue() - passedRecords;
    length = 0;
    passedRecords += records;
    try {
      blocks.add(block.bytes(), gathered, records);
    } finally {
      block.recycle();
    }
  }

  @Override
  public void close() {
    blocks.close();
  }

  /** Only a subclass can reach the format's own writer. */
  private static final class HadoopsLayout extends TextOutputFormat<Object, Object> {
    RecordWriter<Object, Object> writerTo(DataOutputStream out, String separator) {
      return new LineRecordWriter<>(out, separator);
    }
  }
}
