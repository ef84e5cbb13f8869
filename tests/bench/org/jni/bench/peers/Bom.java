package org.jni.bench.peers;

import java.util.Arrays;
import org.apache.hadoop.io.Text;

/** Hadoop drops a byte-order mark on a file's first line only. Files joined by cat have more. */
final class Bom {
  private static final byte[] MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private Bom() {}

  /** Changes the line, and returns it. */
  static Text strip(Text line) {
    int size = MARK.length;
    while (line.getLength() >= size && Arrays.equals(line.getBytes(), 0, size, MARK, 0, size)) {
      line.set(line.getBytes(), size, line.getLength() - size);
    }
    return line;
  }
}
