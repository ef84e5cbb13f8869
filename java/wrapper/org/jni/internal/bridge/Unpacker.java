package org.jni.internal.bridge;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Deserializes Writables from a buffer. Unlike {@code DataInputBuffer}, it takes no locks. */
@InterfaceAudience.Private
public final class Unpacker extends DataInputStream {
  private ByteBuffer buffer;
  private int position;
  private int end;

  public Unpacker() {
    super(null);
    // The inherited methods are final, and read from this field.
    in = new Bytes();
  }

  /** Reads the first {@code length} bytes of {@code source} from now on. */
  public void reset(ByteBuffer source, int length) {
    if (buffer != source) {
      buffer = source;
    }
    position = 0;
    end = length;
  }

  /** Reads a part of an array from now on. */
  public void reset(byte[] source, int start, int length) {
    if (buffer == null || buffer.array() != source) {
      buffer = ByteBuffer.wrap(source);
    }
    position = start;
    end = start + length;
  }

  /** Whether {@link #get} fills this class by itself. */
  public static boolean knows(Class<?> type) {
    return type == Text.class || type == IntWritable.class || type == LongWritable.class;
  }

  public boolean hasMore() {
    return position < end;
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
    return buffer.get(take(1));
  }

  public int nextVInt() throws IOException {
    byte first = nextByte();
    if (first >= 0) {
      return first;
    }
    position--;
    return WritableUtils.readVInt(this);
  }

  /** Fills a Writable, the commonest ones without virtual calls. */
  public void get(Writable value) throws IOException {
    Class<?> type = value.getClass();
    if (type == Text.class) {
      getText((Text) value, nextVInt());
    } else if (type == IntWritable.class) {
      ((IntWritable) value).set(buffer.getInt(take(4)));
    } else if (type == LongWritable.class) {
      ((LongWritable) value).set(buffer.getLong(take(8)));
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

  private void getText(Text text, int length) throws IOException {
    if (buffer.hasArray()) {
      text.set(buffer.array(), take(length), length);
    } else {
      text.readWithKnownLength(this, length);
    }
  }

  private final class Bytes extends InputStream {
    @Override
    public int read() throws EOFException {
      return hasMore() ? nextByte() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws EOFException {
      int length = Math.min(wanted, available());
      buffer.position(take(length));
      buffer.get(target, offset, length);
      return length == 0 && wanted > 0 ? -1 : length;
    }

    @Override
    public int available() {
      return end - position;
    }
  }
}
