package org.jni.internal.write;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.jni.internal.bridge.BlockSink;

/** The direct write route: passes a block of lines to TextOutputFormat as one keyless record. */
@InterfaceAudience.Private
public final class LineOutput extends BlockSink {
  private final RecordOutput.Target target;
  private final Counter outputRecords;
  private final Lines lines = new Lines();

  public LineOutput(RecordOutput.Target target, Counter outputRecords) {
    this.target = target;
    this.outputRecords = outputRecords;
  }

  @Override
  public void accept(int length, int records) throws IOException, InterruptedException {
    write(bytes(), length, records);
  }

  /** Writes whole lines, and counts them as so many records. */
  void write(byte[] block, int length, int records) throws IOException, InterruptedException {
    // A record of two NullWritables counts, but has no line.
    if (length > 0) {
      // The format adds the last newline.
      lines.block = block;
      lines.length = length - 1;
      target.write(NullWritable.get(), lines);
      lines.block = null;
    }
    outputRecords.increment(length > 0 ? records - 1 : records);
  }

  /** Shows the block without copying it. The format asks a Text for nothing else. */
  private static final class Lines extends Text {
    private byte[] block;
    private int length;

    @Override
    public byte[] getBytes() {
      return block;
    }

    @Override
    public int getLength() {
      return length;
    }
  }
}
