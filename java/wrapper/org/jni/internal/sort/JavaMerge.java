package org.jni.internal.sort;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.util.PriorityQueue;

/**
 * Merges with the job's own comparator, where Rust cannot. It holds the current key of each input
 * in the heap, as Hadoop's merge does, and passes values on in pieces.
 */
final class JavaMerge extends CountedFrames {
  private final RawComparator<?> comparator;
  private final Queue queue;

  /** The start of the last key. While that key comes again, nothing needs comparing. */
  private final byte[] lastKey = new byte[1024];

  private int lastKeyLength = -1;
  private long unsent;
  private long records;

  JavaMerge(List<FrameReader> inputs, RawComparator<?> comparator) throws IOException {
    this.comparator = comparator;
    queue = new Queue(inputs.size());
    synchronized (comparator) {
      for (FrameReader input : inputs) {
        if (input.next()) {
          input.holdKey();
          queue.put(input);
        }
      }
    }
  }

  /** Hadoop may give every thread the same comparator, whose buffers they would share. */
  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    int filled = 0;
    synchronized (comparator) {
      while (filled < wanted && (unsent > 0 || startRecord())) {
        int length = (int) Math.min(unsent, wanted - filled);
        queue.top().take(target, offset + filled, length);
        unsent -= length;
        filled += length;
      }
    }
    return filled == 0 && wanted > 0 ? -1 : filled;
  }

  private boolean startRecord() throws IOException {
    FrameReader input = queue.top();
    if (input != null && records > 0) {
      if (!input.next()) {
        queue.pop();
      } else {
        input.holdKey();
        if (lastKeyLength > lastKey.length || !input.hasKey(lastKey, 0, lastKeyLength)) {
          queue.adjustTop();
        }
      }
      input = queue.top();
    }
    if (input == null) {
      return false;
    }
    lastKeyLength = input.keyLength;
    System.arraycopy(
        input.window, input.keyStart(), lastKey, 0, Math.min(lastKeyLength, lastKey.length));
    unsent = input.frameLength();
    records++;
    return true;
  }

  @Override
  long records() {
    return records;
  }

  private final class Queue extends PriorityQueue<FrameReader> {
    Queue(int size) {
      initialize(size);
    }

    @Override
    protected boolean lessThan(Object first, Object second) {
      FrameReader a = (FrameReader) first;
      FrameReader b = (FrameReader) second;
      return !a.hasKey(b.window, b.keyStart(), b.keyLength)
          && comparator.compare(
                  a.window, a.keyStart(), a.keyLength, b.window, b.keyStart(), b.keyLength)
              < 0;
    }
  }
}
