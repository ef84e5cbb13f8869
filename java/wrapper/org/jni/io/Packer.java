package org.jni.io;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Serializes Writables into a buffer. Unlike {@code DataOutputBuffer}, it takes no locks. */
public final class Packer extends DataOutputStream {
  /** Records cross to Rust in blocks of about this size. */
  public static final int BLOCK_BYTES = 64 << 10;

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private ByteBuffer buffer;

  private Packer(ByteBuffer buffer) {
    super(null);
    this.buffer = buffer;
    // The inherited methods are final, and write to this field.
    out = this;
  }

  /** A packer of blocks, which has {@link #bytes}. */
  public static Packer inHeap() {
    return new Packer(ByteBuffer.allocate(256));
  }

  /** A packer whose {@link #buffer} Rust reads in place. */
  public static Packer direct() {
    return new Packer(ByteBuffer.allocateDirect(1024));
  }

  static int withSpare(long length) {
    if (length > LONGEST_ARRAY) {
      throw new IllegalArgumentException("A record is over Hadoop's limit of 2 GB");
    }
    return (int) Math.min(length + length / 4, LONGEST_ARRAY);
  }

  /** It is replaced when it has to grow. */
  public ByteBuffer buffer() {
    return buffer;
  }

  public byte[] bytes() {
    return buffer.array();
  }

  public int length() {
    return buffer.position();
  }

  public void clear() {
    buffer.clear();
  }

  /** Appends a Writable, the commonest ones without virtual calls. */
  public void put(Writable value) throws IOException {
    Class<?> type = value.getClass();
    if (type == Text.class) {
      Text text = (Text) value;
      putVInt(text.getLength());
      write(text.getBytes(), 0, text.getLength());
    } else if (type == IntWritable.class) {
      room(4).putInt(((IntWritable) value).get());
    } else if (type == LongWritable.class) {
      room(8).putLong(((LongWritable) value).get());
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
    int start = length();
    boolean isWhole = false;
    try {
      room(2).position(start + 2);
      if (tag >= 0) {
        putVInt(tag);
      }
      int keyStart = length();
      if (key != null) {
        put(key);
      }
      int keyEnd = length();
      if (value != null) {
        put(value);
      }
      int end = length();
      putLengths(start, keyEnd - start - 2, end - keyEnd);
      isWhole = true;
      return end - keyStart;
    } finally {
      // A mapper may catch a Writable's exception and go on.
      if (!isWhole) {
        buffer.position(start);
      }
    }
  }

  /** Two bytes were left for the lengths. Longer ones move the record. */
  private void putLengths(int start, int keyLength, int valueLength) throws IOException {
    if ((keyLength | valueLength) <= Byte.MAX_VALUE) {
      buffer.put(start, (byte) keyLength).put(start + 1, (byte) valueLength);
      return;
    }
    int header = WritableUtils.getVIntSize(keyLength) + WritableUtils.getVIntSize(valueLength);
    byte[] bytes = room(header).array();
    System.arraycopy(bytes, start + 2, bytes, start + header, keyLength + valueLength);
    buffer.position(start);
    putVInt(keyLength);
    putVInt(valueLength);
    buffer.position(start + header + keyLength + valueLength);
  }

  private void putVInt(int count) throws IOException {
    if (count <= Byte.MAX_VALUE) {
      write(count);
    } else {
      WritableUtils.writeVInt(this, count);
    }
  }

  @Override
  public void write(int value) {
    room(1).put((byte) value);
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    room(count).put(source, offset, count);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private ByteBuffer room(int count) {
    if (buffer.remaining() < count) {
      grow(withSpare((long) length() + count));
    }
    return buffer;
  }

  private void grow(int size) {
    ByteBuffer full = buffer;
    buffer = full.isDirect() ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
    full.flip();
    buffer.put(full);
  }
}
