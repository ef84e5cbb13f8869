package org.jni.internal.bridge;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Serializes Writables into a buffer. Unlike {@code DataOutputBuffer}, it takes no locks. */
@InterfaceAudience.Private
public final class Packer extends DataOutputStream {
  /** Records cross to Rust in blocks of about this size. */
  public static final int BLOCK_BYTES = 64 << 10;

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** A buffer that has grown beyond this, for a huge record, is not kept. */
  private static final int LARGEST_KEPT = 8 << 20;

  /** Gives a larger buffer that starts with the same bytes as the last one. */
  interface Memory {
    ByteBuffer grow(int size) throws IOException;
  }

  /** Null for the heap. */
  private Memory memory;

  private ByteBuffer buffer = ByteBuffer.allocate(0);

  /** A packer of blocks, which has {@link #bytes}. */
  public Packer() {
    this(null);
  }

  Packer(Memory memory) {
    super(null);
    this.memory = memory;
    // The inherited methods are final, and write to this field.
    out = this;
  }

  static int withSpare(long length) {
    if (length > LONGEST_ARRAY) {
      throw new IllegalArgumentException("A record is over Hadoop's limit of 2 GB");
    }
    return (int) Math.min(length + Math.max(length / 4, 256), LONGEST_ARRAY);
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

  /** Clears a packer of blocks. */
  public void recycle() {
    buffer = buffer.capacity() > LARGEST_KEPT ? ByteBuffer.allocate(0) : buffer;
    buffer.clear();
  }

  /** Lets go of memory that has been freed. */
  void detach() {
    memory = null;
    buffer = ByteBuffer.allocate(0);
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

  /** Appends a frame whose key starts with the number {@code tag}. */
  public void putTagged(int tag, Writable key, Writable value) throws IOException {
    putFrame(-1, tag, key, value);
  }

  /**
   * Appends a frame, which is a record as Hadoop's spills hold it: two lengths, the key, the value.
   *
   * @param partition a number to put in front of the frame, or negative for none
   * @param key null, like {@code value}, to leave it out
   * @return the bytes of the key and value
   */
  public int putFrame(int partition, Writable key, Writable value) throws IOException {
    return putFrame(partition, -1, key, value);
  }

  private int putFrame(int partition, int tag, Writable key, Writable value) throws IOException {
    int before = length();
    boolean isWhole = false;
    try {
      if (partition >= 0) {
        putVInt(partition);
      }
      int start = length();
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
        buffer.position(before);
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
  public void write(int value) throws IOException {
    room(1).put((byte) value);
  }

  @Override
  public void write(byte[] source, int offset, int count) throws IOException {
    room(count).put(source, offset, count);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private ByteBuffer room(int count) throws IOException {
    if (buffer.remaining() < count) {
      grow(withSpare((long) length() + count));
    }
    return buffer;
  }

  private void grow(int size) throws IOException {
    int length = length();
    buffer = memory != null ? memory.grow(size) : ByteBuffer.wrap(Arrays.copyOf(bytes(), size));
    buffer.position(length);
  }
}
