package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/**
 * Asks the job's comparator whether keys are in order, each with the one before it. If all
 * neighbours are, the whole is. Callers hold {@link #comparator}'s lock, since threads may share
 * it.
 */
final class OrderCheck {
  final RawComparator<?> comparator;

  /** Null unless the comparator would deserialize both keys, when each need be read only once. */
  private final WritableComparator ofObjects;

  private final DataInputBuffer input = new DataInputBuffer();
  private WritableComparable<?> lastObject;
  private WritableComparable<?> nextObject;
  private byte[] last = new byte[0];
  private int lastLength = -1;

  OrderCheck(RawComparator<?> comparator) {
    this.comparator = comparator;
    ofObjects = comparesObjects(comparator) ? (WritableComparator) comparator : null;
    if (ofObjects != null) {
      lastObject = ofObjects.newKey();
      nextObject = ofObjects.newKey();
    }
  }

  private static boolean comparesObjects(RawComparator<?> comparator) {
    Class<?>[] raw = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
    try {
      return comparator.getClass().getMethod("compare", raw).getDeclaringClass()
          == WritableComparator.class;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The next key has none before it. */
  void restart() {
    lastLength = -1;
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
      frames.holdKey();
      if (!frames.hasKey(last, 0, lastLength) && !isInOrder(frames)) {
        return false;
      }
      frames.skip();
    }
    return true;
  }

  /** Whether the current key may follow the last, whose place it then takes in any case. */
  boolean follows(FrameReader frame) throws IOException {
    frame.holdKey();
    if (frame.hasKey(last, 0, lastLength)) {
      return true;
    }
    boolean isInOrder = isInOrder(frame);
    WritableComparable<?> spare = lastObject;
    lastObject = nextObject;
    nextObject = spare;
    lastLength = frame.keyLength;
    if (last.length < lastLength) {
      last = new byte[lastLength + 64];
    }
    System.arraycopy(frame.window, frame.keyStart(), last, 0, lastLength);
    return isInOrder;
  }

  private boolean isInOrder(FrameReader frame) throws IOException {
    if (ofObjects == null) {
      return lastLength < 0
          || comparator.compare(
                  last, 0, lastLength, frame.window, frame.keyStart(), frame.keyLength)
              <= 0;
    }
    input.reset(frame.window, frame.keyStart(), frame.keyLength);
    nextObject.readFields(input);
    return lastLength < 0 || ofObjects.compare(lastObject, nextObject) <= 0;
  }
}
