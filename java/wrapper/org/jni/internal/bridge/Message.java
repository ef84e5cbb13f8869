package org.jni.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;

/** Named fields that cross JNI as one value. A field holds text, bytes or another message. */
@InterfaceAudience.Private
public final class Message {
  private final List<Map.Entry<String, byte[]>> fields = new ArrayList<>();

  /** Each field is two of Hadoop's Texts: its name and its value. */
  public static Message parse(byte[] bytes) {
    Message message = new Message();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      while (in.available() > 0) {
        message.fields.add(new SimpleEntry<>(new String(readText(in), UTF_8), readText(in)));
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("A message from Rust is damaged", e);
    }
    return message;
  }

  /** {@code Text} itself would load Hadoop's settings, which a rehearsal does without. */
  private static byte[] readText(DataInputStream in) throws IOException {
    byte[] bytes = new byte[WritableUtils.readVInt(in)];
    in.readFully(bytes);
    return bytes;
  }

  /** Adds a field, unless {@code value} is null. */
  public Message with(String name, Object value) {
    Object plain = value instanceof Message ? ((Message) value).bytes() : value;
    if (plain != null) {
      fields.add(
          new SimpleEntry<>(
              name, plain instanceof byte[] ? (byte[]) plain : plain.toString().getBytes(UTF_8)));
    }
    return this;
  }

  public Message withAll(Message other) {
    fields.addAll(other.fields);
    return this;
  }

  public byte[] bytes() {
    try (DataOutputBuffer out = new DataOutputBuffer()) {
      for (Map.Entry<String, byte[]> field : fields) {
        for (byte[] text : Arrays.asList(field.getKey().getBytes(UTF_8), field.getValue())) {
          WritableUtils.writeVInt(out, text.length);
          out.write(text);
        }
      }
      return Arrays.copyOf(out.getData(), out.getLength());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if there is no such field. */
  public String text(String name) {
    List<String> texts = texts(name);
    return texts.isEmpty() ? null : texts.get(0);
  }

  public byte[] field(String name) {
    return all(name, bytes -> bytes).get(0);
  }

  public boolean isTrue(String name) {
    return Boolean.parseBoolean(text(name));
  }

  public List<String> texts(String name) {
    return all(name, bytes -> new String(bytes, UTF_8));
  }

  public Message part(String name) {
    return parts(name).get(0);
  }

  public List<Message> parts(String name) {
    return all(name, Message::parse);
  }

  private <T> List<T> all(String name, Function<byte[], T> decode) {
    List<T> values = new ArrayList<>();
    for (Map.Entry<String, byte[]> field : fields) {
      if (field.getKey().equals(name)) {
        values.add(decode.apply(field.getValue()));
      }
    }
    return values;
  }
}
