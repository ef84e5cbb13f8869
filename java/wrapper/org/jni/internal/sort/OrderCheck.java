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
  private WritableComparator ofObjects;

  /** That is trusted once it has given the comparator's own answer so often. */
  private int trialsLeft = 64;

  private final DataInputBuffer input = new DataInputBuffer();
  private Key last = new Key();
  private Key next = new Key();

  OrderCheck(RawComparator<?> comparator) {
    this.comparator = comparator;
    if (comparesObjects(comparator)) {
      ofObjects = (WritableComparator) comparator;
      last.object = ofObjects.newKey();
      next.object = ofObjects.newKey();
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
    last.length = -1;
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
      if (!frames.hasKey(last.bytes, 0, last.length) && !isInOrder(frames)) {
        return false;
      }
      frames.skip();
    }
    return true;
  }

  /** Whether the current key may follow the last, whose place it then takes in any case. */
  boolean follows(FrameReader frame) throws IOException {
    frame.holdKey();
    if (frame.hasKey(last.bytes, 0, last.length)) {
      return true;
    }
    boolean isInOrder = isInOrder(frame);
    Key spare = last;
    last = next;
    next = spare;
    return isInOrder;
  }

  private boolean isInOrder(FrameReader frame) throws IOException {
    next.length = frame.keyLength;
    if (next.bytes.length < next.length) {
      next.bytes = new byte[next.length + 64];
    }
    System.arraycopy(frame.window, frame.keyStart(), next.bytes, 0, next.length);
    if (ofObjects != null) {
      input.reset(next.bytes, next.length);
      next.object.readFields(input);
    }
    if (last.length < 0) {
      return true;
    } else if (ofObjects != null && trialsLeft == 0) {
      return ofObjects.compare(last.object, next.object) <= 0;
    }
    int verdict = comparator.compare(last.bytes, 0, last.length, next.bytes, 0, next.length);
    if (ofObjects != null) {
      trialsLeft--;
      ofObjects = objectsAgree(verdict) ? ofObjects : null;
    }
    return verdict <= 0;
  }

  /** They do not if comparing uses an object up, as reading from its ByteBuffer would. */
  private boolean objectsAgree(int verdict) {
    try {
      return ofObjects.compare(last.object, next.object) == verdict;
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** A key has its own bytes, since its object may go on reading them. */
  private static final class Key {
    byte[] bytes = new byte[0];
    int length = -1;
    WritableComparable<?> object;
  }
}
