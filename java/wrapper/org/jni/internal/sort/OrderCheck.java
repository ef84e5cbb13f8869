package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.RawComparator;

/**
 * Asks the job's comparator whether keys are in order, each with the one before it. If all
 * neighbours are, the whole is. Callers hold {@link #comparator}'s lock, since threads may share
 * it.
 */
final class OrderCheck {
  final RawComparator<?> comparator;
  private final Sorting sorting;
  private final Neighbours keys;

  OrderCheck(Sorting sorting) {
    this.sorting = sorting;
    comparator = sorting.comparator();
    keys = new Neighbours(comparator);
  }

  /** The next key has none before it. */
  void restart() {
    keys.restart();
  }

  /** Whether all keys of the frames are in order, from the last key on. */
  boolean areInOrder(FrameReader frames) throws IOException {
    while (frames.next()) {
      if (!follows(frames)) {
        return false;
      }
      frames.skip();
    }
    return true;
  }

  /** Whether no key of the frames comes before the last key, which stays the last. */
  boolean noneComesEarlier(FrameReader frames) throws IOException {
    while (frames.next()) {
      if (!repeats(frames) && !isInOrder(frames)) {
        return false;
      }
      frames.skip();
    }
    return true;
  }

  /** Whether the current key may follow the last, whose place it then takes in any case. */
  boolean follows(FrameReader frame) throws IOException {
    if (repeats(frame)) {
      return true;
    }
    boolean isInOrder = isInOrder(frame);
    keys.advance();
    return isInOrder;
  }

  private boolean repeats(FrameReader frame) throws IOException {
    frame.holdKey();
    return keys.lastIs(frame.window, frame.keyStart(), frame.keyLength);
  }

  private boolean isInOrder(FrameReader frame) throws IOException {
    int verdict = keys.compareLastWith(frame.window, frame.keyStart(), frame.keyLength);
    if (verdict == 0) {
      sorting.noteTie();
    }
    return verdict <= 0;
  }
}
