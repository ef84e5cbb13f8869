package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/**
 * Asks a job's comparator about each key and the one before it. Where the comparator would
 * deserialize both every time, each is read only once.
 */
final class Neighbours implements RawComparator<Object> {
  private final RawComparator<Object> comparator;
  private final DataInputBuffer input = new DataInputBuffer();

  /** Null unless the comparator deserializes keys. */
  private WritableComparator ofObjects;

  /** That is trusted once it has given the comparator's own answer so often. */
  private int trialsLeft = 64;

  private Key last = new Key();
  private Key next = new Key();

  @SuppressWarnings("unchecked") // It is given only the job's own keys.
  Neighbours(RawComparator<?> comparator) {
    this.comparator = (RawComparator<Object>) comparator;
    if (comparesObjects(comparator)) {
      ofObjects = (WritableComparator) comparator;
      last.object = ofObjects.newKey();
      next.object = ofObjects.newKey();
    }
  }

  /** The quicker way to find where groups end. */
  static RawComparator<Object> grouping(RawComparator<?> comparator) {
    Neighbours neighbours = new Neighbours(comparator);
    return neighbours.ofObjects != null ? neighbours : neighbours.comparator;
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

  boolean lastIs(byte[] key, int start, int length) {
    return last.is(key, start, length);
  }

  /** Compares the last key with this one. Without a last key, the answer is negative. */
  int compareLastWith(byte[] key, int start, int length) throws IOException {
    load(next, key, start, length);
    if (last.length < 0) {
      return -1;
    } else if (ofObjects != null && trialsLeft == 0) {
      return ofObjects.compare(last.object, next.object);
    }
    int verdict = comparator.compare(last.bytes, 0, last.length, next.bytes, 0, next.length);
    if (ofObjects != null) {
      trialsLeft--;
      ofObjects = objectsAgree(verdict) ? ofObjects : null;
    }
    return verdict;
  }

  /** The key that was just compared becomes the last. */
  void advance() {
    Key spare = last;
    last = next;
    next = spare;
  }

  @Override
  public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    try {
      load(last, a, aStart, aLength);
      int verdict = compareLastWith(b, bStart, bLength);
      advance();
      return verdict;
    } catch (IOException e) {
      // As WritableComparator does.
      throw new RuntimeException(e);
    }
  }

  @Override
  public int compare(Object a, Object b) {
    return comparator.compare(a, b);
  }

  private void load(Key key, byte[] bytes, int start, int length) throws IOException {
    if (ofObjects != null && key.is(bytes, start, length)) {
      return;
    }
    key.copy(bytes, start, length);
    if (ofObjects != null) {
      input.reset(key.bytes, length);
      key.object.readFields(input);
    }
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
  private static final class Key extends HeldBytes {
    WritableComparable<?> object;

    Key() {
      length = -1;
    }
  }
}
