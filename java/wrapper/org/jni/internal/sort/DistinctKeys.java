package org.jni.internal.sort;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.io.RawComparator;
import org.jni.internal.bridge.Packer;

/**
 * The distinct keys of one partition of a sort buffer, for the job's comparator to sort. They take
 * no more of the heap than Hadoop's own buffer would.
 */
final class DistinctKeys {
  private final RawComparator<?> comparator;
  private final MergeProgress progress;
  private final Packer bytes = new Packer();

  /** Where each key starts, and then where the last one ends. */
  private int[] starts = new int[16];

  private int count;

  DistinctKeys(FrameReader frames, RawComparator<?> comparator, MergeProgress progress)
      throws IOException {
    this.comparator = comparator;
    this.progress = progress;
    for (; frames.next(); frames.skip()) {
      frames.holdKey();
      bytes.write(frames.window, frames.keyStart(), frames.keyLength);
      if (++count == starts.length) {
        starts = Arrays.copyOf(starts, count + count / 2);
      }
      starts[count] = bytes.length();
    }
  }

  /** The place of each key in the comparator's order. */
  int[] ranks() throws IOException {
    int[] sorted = IntStream.range(0, count).toArray();
    int[] ranks = new int[count];
    sort(sorted, ranks, 0, count);
    for (int rank = 0; rank < count; rank++) {
      ranks[sorted[rank]] = rank;
    }
    return ranks;
  }

  /**
   * A merge sort, which needs few comparisons, and only one for halves that are in order. The JDK's
   * would throw on an inconsistent comparator, where Hadoop's does not.
   */
  private void sort(int[] keys, int[] scratch, int from, int to) throws IOException {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(keys, scratch, from, middle);
    sort(keys, scratch, middle, to);
    if (to - from > 8 && compare(keys[middle - 1], keys[middle]) <= 0) {
      return;
    }
    System.arraycopy(keys, from, scratch, from, middle - from);
    for (int left = from, right = middle, next = from; left < middle; next++) {
      boolean takesRight = right < to && compare(scratch[left], keys[right]) > 0;
      keys[next] = takesRight ? keys[right++] : scratch[left++];
      if (next % 1024 == 0) {
        progress.check();
      }
    }
  }

  private int compare(int a, int b) {
    byte[] all = bytes.bytes();
    return comparator.compare(
        all, starts[a], starts[a + 1] - starts[a], all, starts[b], starts[b + 1] - starts[b]);
  }
}
