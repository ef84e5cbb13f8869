package org.jni.io;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Deserializes Writables from an array. Unlike {@code DataInputBuffer}, it takes no locks. */
public final class Unpacker extends DataInputStream {
  private byte[] bytes;
  private int position;
  private int end;

  public Unpacker() {
    super(null);
    // The inherited methods are final, and read from this field.
    in = new Bytes();
  }

  public void reset(byte[] source, int length) {
    bytes = source;
    position = 0;
    end = length;
  }

  public boolean hasMore() {
    return position < end;
  }

  public int position() {
    return position;
  }

  /** Moves past {@code length} bytes, and returns where they start. */
  public int take(int length) throws EOFException {
    if (length < 0 || length > end - position) {
      throw new EOFException("A record from Rust ends in the middle of a value");
    }
    position += length;
    return position - length;
  }

  public byte nextByte() throws EOFException {
    return bytes[take(1)];
  }

  public int nextVInt() throws IOException {
    return hasMore() && bytes[position] >= 0 ? bytes[position++] : WritableUtils.readVInt(this);
  }

  /** Fills a Writable, the commonest ones without virtual calls. */
  public void get(Writable value) throws IOException {
    Class<?> type = value.getClass();
    if (type == Text.class) {
      int length = nextVInt();
      ((Text) value).set(bytes, take(length), length);
    } else if (type == IntWritable.class) {
      ((IntWritable) value).set(nextInt());
    } else if (type == LongWritable.class) {
      ((LongWritable) value).set((long) nextInt() << 32 | nextInt() & 0xFFFFFFFFL);
    } else {
      value.readFields(this);
    }
  }

  /** Fills a Writable from exactly {@code length} bytes. */
  public void get(Writable value, int length) throws IOException {
    int blockEnd = end;
    end = position + length;
    get(value);
    if (hasMore()) {
      throw new IOException(
          (end - position) + " bytes from Rust are left over after reading " + value.getClass());
    }
    end = blockEnd;
  }

  private int nextInt() throws EOFException {
    int at = take(4);
    byte[] b = bytes;
    return b[at] << 24 | (b[at + 1] & 0xFF) << 16 | (b[at + 2] & 0xFF) << 8 | b[at + 3] & 0xFF;
  }

  private final class Bytes extends InputStream {
    @Override
    public int read() {
      return hasMore() ? bytes[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws EOFException {
      int length = Math.min(wanted, available());
      System.arraycopy(bytes, take(length), target, offset, length);
      return length == 0 && wanted > 0 ? -1 : length;
    }

    @Override
    public int available() {
      return end - position;
    }
  }
}
