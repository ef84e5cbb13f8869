package org.jni.internal.write;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.jni.internal.bridge.BlockSink;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.TaskThread;
import org.jni.internal.bridge.WritingTo;

/**
 * The direct write route: passes a batch of lines to TextOutputFormat as one keyless record. A
 * thread of its own writes one batch while the task fills the next.
 */
@InterfaceAudience.Private
public final class LineOutput extends BlockSink implements Closeable {
  /** A smaller batch would not be worth waking a thread for. */
  private static final int BATCH_BYTES = 256 << 10;

  private final WritingTo.Target target;
  private final Counter outputRecords;
  private Packer filling = new Packer();
  private Packer spare = new Packer();
  private long filledRecords;

  /** Null until the first batch is full. */
  private TaskThread writer;

  public LineOutput(WritingTo.Target target, Counter outputRecords) {
    this.target = target;
    this.outputRecords = outputRecords;
  }

  @Override
  public void accept(int length, int records) throws IOException, InterruptedException {
    add(bytes(), length, records);
  }

  /** Takes whole lines, and counts them as so many records. */
  void add(byte[] lines, int length, long records) throws IOException, InterruptedException {
    if (length > BATCH_BYTES) {
      flush();
      write(lines, length, records);
      return;
    }
    filling.write(lines, 0, length);
    filledRecords += records;
    if (filling.length() >= BATCH_BYTES) {
      writer = writer != null ? writer : new TaskThread("Output");
      writer.await();
      writer.start(takeBatch());
    }
  }

  /** Returns once all lines are written. More may follow. */
  public void flush() throws IOException, InterruptedException {
    if (writer != null) {
      writer.await();
    }
    takeBatch().run();
  }

  private TaskThread.Work takeBatch() {
    Packer full = filling;
    long records = filledRecords;
    filling = spare;
    spare = full;
    filling.clear();
    filledRecords = 0;
    return () -> write(full.bytes(), full.length(), records);
  }

  private void write(byte[] lines, int length, long records)
      throws IOException, InterruptedException {
    // A record of two NullWritables counts, but has no line.
    if (length > 0) {
      // The format adds the last newline.
      target.write(NullWritable.get(), new Lines(lines, length - 1));
    }
    outputRecords.increment(length > 0 ? records - 1 : records);
  }

  /** Ends the thread, before Hadoop closes the file. */
  @Override
  public void close() {
    if (writer != null) {
      writer.close();
    }
  }

  /** Shows a batch without copying it. The format asks a Text for nothing else. */
  private static final class Lines extends Text {
    private final byte[] batch;
    private final int length;

    Lines(byte[] batch, int length) {
      this.batch = batch;
      this.length = length;
    }

    @Override
    public byte[] getBytes() {
      return batch;
    }

    @Override
    public int getLength() {
      return length;
    }
  }
}
