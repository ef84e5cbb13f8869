package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.WritableComparator;

/**
 * A serialized key or value. It starts its array, as those from Hadoop's files do, because some of
 * Hadoop's code and some of its users' count on that.
 */
class HeldBytes {
  byte[] bytes = new byte[0];
  int length;

  /** Takes the next {@code count} bytes of a frame. */
  void take(FrameReader frames, int count) throws IOException {
    frames.take(room(count), 0, count);
  }

  void copy(byte[] source, int start, int count) {
    System.arraycopy(source, start, room(count), 0, count);
  }

  boolean is(byte[] other, int start, int count) {
    return length == count
        && WritableComparator.compareBytes(bytes, 0, length, other, start, count) == 0;
  }

  private byte[] room(int count) {
    if (bytes.length < count) {
      bytes = new byte[count < 1 << 20 ? 2 * count : count];
    }
    length = count;
    return bytes;
  }
}
