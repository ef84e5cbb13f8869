package org.jni.internal.write;

import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.QuickCounter;

/**
 * Gathers the lines of a Java mapper or reducer, and writes them as blocks. Hadoop adds up the file
 * system's statistics around each write, and each passes through a checksum.
 */
@InterfaceAudience.Private
public final class LineBuffer extends RecordWriter<Object, Object> {
  private final Packer block = new Packer();
  private final RecordWriter<Object, Object> lines;
  private final RecordOutput.Target target;
  private final LineOutput blocks;
  private final Counter outputRecords;

  /** The bytes of whole lines. */
  private int length;

  public LineBuffer(RecordOutput.Target target, Counter outputRecords, String separator) {
    this.target = target;
    this.outputRecords = new QuickCounter(outputRecords);
    lines = new HadoopsLayout().writerTo(block, separator);
    blocks = new LineOutput(target, outputRecords);
  }

  @Override
  public synchronized void write(Object key, Object value)
      throws IOException, InterruptedException {
    if (isLarge(key) || isLarge(value)) {
      close(null);
      target.write(key, value);
      return;
    }
    lines.write(key, value);
    length = block.length();
    outputRecords.increment(1);
    if (length >= Packer.BLOCK_BYTES) {
      close(null);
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
    int gathered = length;
    length = 0;
    try {
      blocks.write(block.bytes(), gathered, 0);
    } finally {
      block.recycle();
    }
  }

  /** Only a subclass can reach the format's own writer. */
  private static final class HadoopsLayout extends TextOutputFormat<Object, Object> {
    RecordWriter<Object, Object> writerTo(DataOutputStream out, String separator) {
      return new LineRecordWriter<>(out, separator);
    }
  }
}
