package org.jni.io;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Serializes Writables into an array. Unlike {@code DataOutputBuffer}, it takes no locks. */
public final class Packer extends DataOutputStream {
  /** Records cross to Rust in blocks of about this size. */
  public static final int BLOCK_BYTES = 64 << 10;

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[256];
  private int length;

  public Packer() {
    super(null);
    // The inherited methods are final, and write to this field.
    out = this;
  }

  static int withSpare(long length) {
    if (length > LONGEST_ARRAY) {
      throw new IllegalArgumentException("A record is over Hadoop's limit of 2 GB");
    }
    return (int) Math.min(length + length / 4, LONGEST_ARRAY);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void truncate(int newLength) {
    length = newLength;
  }

  /** Appends a Writable, the commonest ones without virtual calls. */
  public void put(Writable value) throws IOException {
    Class<?> type = value.getClass();
    if (type == Text.class) {
      Text text = (Text) value;
      putVInt(text.getLength());
      write(text.getBytes(), 0, text.getLength());
    } else if (type == IntWritable.class) {
      putInt(((IntWritable) value).get());
    } else if (type == LongWritable.class) {
      long number = ((LongWritable) value).get();
      putInt((int) (number >>> 32));
      putInt((int) number);
    } else {
      value.write(this);
    }
  }

  /**
   * Appends a record as an IFile holds it: two lengths, the key, the value.
   *
   * @param tag a number to put in front of the key, or negative for none
   * @param key null, like {@code value}, to leave it out
   * @return the bytes of the key and value
   */
  public int putFrame(int tag, Writable key, Writable value) throws IOException {
    makeRoom(2);
    int start = length;
    boolean isWhole = false;
    try {
      length += 2;
      if (tag >= 0) {
        putVInt(tag);
      }
      int keyStart = length;
      if (key != null) {
        put(key);
      }
      int keyEnd = length;
      if (value != null) {
        put(value);
      }
      int size = length - keyStart;
      putLengths(start, keyEnd - start - 2, length - keyEnd);
      isWhole = true;
      return size;
    } finally {
      // A mapper may catch a Writable's exception and go on.
      if (!isWhole) {
        length = start;
      }
    }
  }

  /** Two bytes were left for the lengths. Longer ones move the record. */
  private void putLengths(int start, int keyLength, int valueLength) throws IOException {
    if ((keyLength | valueLength) <= Byte.MAX_VALUE) {
      bytes[start] = (byte) keyLength;
      bytes[start + 1] = (byte) valueLength;
      return;
    }
    int header = WritableUtils.getVIntSize(keyLength) + WritableUtils.getVIntSize(valueLength);
    makeRoom(header);
    System.arraycopy(bytes, start + 2, bytes, start + header, keyLength + valueLength);
    length = start;
    putVInt(keyLength);
    putVInt(valueLength);
    length += keyLength + valueLength;
  }

  private void putVInt(int count) throws IOException {
    if (count <= Byte.MAX_VALUE) {
      write(count);
    } else {
      WritableUtils.writeVInt(this, count);
    }
  }

  private void putInt(int number) {
    makeRoom(4);
    byte[] target = bytes;
    int at = length;
    target[at] = (byte) (number >>> 24);
    target[at + 1] = (byte) (number >>> 16);
    target[at + 2] = (byte) (number >>> 8);
    target[at + 3] = (byte) number;
    length = at + 4;
  }

  @Override
  public void write(int value) {
    makeRoom(1);
    bytes[length++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    makeRoom(count);
    System.arraycopy(source, offset, bytes, length, count);
    length += count;
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private void makeRoom(int count) {
    if (bytes.length - length < count) {
      bytes = Arrays.copyOf(bytes, withSpare((long) length + count));
    }
  }
}
