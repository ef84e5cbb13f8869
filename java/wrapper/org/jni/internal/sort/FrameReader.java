package org.jni.internal.sort;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;

/** Finds the frames of a stream. It holds no more of a large one than it is asked to. */
final class FrameReader {
  private static final int WINDOW_BYTES = 32 << 10;
  private static final int LONGEST_HEADER = 10;

  /** Null if the window holds all. */
  private final InputStream rest;

  byte[] window;
  int keyLength;
  int valueLength;
  private int headerLength;
  private int position;
  private int end;

  FrameReader(InputStream frames) {
    this(new byte[0], 0, 0, frames);
  }

  /** Reads a part of {@code first}, and then {@code rest}. */
  FrameReader(byte[] first, int from, int to, InputStream rest) {
    window = first;
    position = from;
    end = to;
    this.rest = rest;
  }

  /** Reads the lengths of the next frame, once all of the last has been taken. False at the end. */
  boolean next() throws IOException {
    if (end - position < LONGEST_HEADER && fill(LONGEST_HEADER) == 0) {
      return false;
    }
    keyLength = window[position];
    valueLength = window[position + 1];
    headerLength = 2;
    if ((keyLength | valueLength) < 0) {
      int first = WritableUtils.decodeVIntSize(window[position]);
      keyLength = WritableComparator.readVInt(window, position);
      valueLength = WritableComparator.readVInt(window, position + first);
      headerLength = first + WritableUtils.decodeVIntSize(window[position + first]);
    }
    return true;
  }

  long frameLength() {
    return (long) headerLength + keyLength + valueLength;
  }

  /** Makes the key lie in the {@link #window}, at {@link #keyStart}. */
  void holdKey() throws IOException {
    int length = headerLength + keyLength;
    if (end - position < length && fill(length) < length) {
      throw new EOFException("A stream of records is cut off");
    }
  }

  int keyStart() {
    return position + headerLength;
  }

  /** Whether the key that is held is these bytes. */
  boolean hasKey(byte[] key, int start, int length) {
    return keyLength == length
        && WritableComparator.compareBytes(window, keyStart(), length, key, start, length) == 0;
  }

  /** Where the reader stands in the {@link #window}. */
  int position() {
    return position;
  }

  /** Whether the next {@code length} bytes lie in the {@link #window}. */
  boolean holds(long length) {
    return length <= end - position;
  }

  /** Passes over bytes that are held. */
  void pass(int length) {
    position += length;
  }

  /** Passes over the current frame. */
  void skip() throws IOException {
    for (long left = frameLength(); left > 0; ) {
      if (position == end && fill(1) == 0) {
        throw new EOFException("A stream of records is cut off");
      }
      int held = (int) Math.min(left, end - position);
      position += held;
      left -= held;
    }
  }

  void skipHeader() {
    position += headerLength;
  }

  /** Takes the next {@code length} bytes. */
  void take(byte[] target, int offset, int length) throws IOException {
    int held = Math.min(length, end - position);
    System.arraycopy(window, position, target, offset, held);
    position += held;
    if (held < length) {
      IOUtils.readFully(rest, target, offset + held, length - held);
    }
  }

  /** Tries to hold {@code wanted} bytes, and returns how many it holds. */
  private int fill(int wanted) throws IOException {
    if (rest != null) {
      int size = Math.max(wanted, WINDOW_BYTES);
      byte[] old = window;
      window = old.length >= size && old.length <= 2L * size ? old : new byte[size];
      System.arraycopy(old, position, window, 0, end - position);
      end -= position;
      position = 0;
      for (int length; end < wanted && (length = rest.read(window, end, size - end)) >= 0; ) {
        end += length;
      }
    }
    return end - position;
  }
}
