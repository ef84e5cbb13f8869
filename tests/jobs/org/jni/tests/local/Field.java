package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** A kind of field in a user's key class: how it is stored, and how Java usually orders it. */
record Field<T extends Comparable<T>>(
    String name, Class<T> type, Writer<T> writer, Reader<T> reader, Function<Random, T> draw) {
  interface Writer<T> {
    void write(DataOutput out, T value) throws IOException;
  }

  interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  private static final String[] PIECES = {
    "a", "b", "B", " ", "é", "語", "\uFFFD", "\uD83D\uDE00", "\0", "a stem that many keys share"
  };

  static final Field<Integer> INT =
      new Field<>(
          "int",
          Integer.class,
          DataOutput::writeInt,
          DataInput::readInt,
          r -> r.nextInt() >> r.nextInt(32));
  static final Field<Long> LONG =
      new Field<>("long", Long.class, DataOutput::writeLong, DataInput::readLong, Field::anyLong);
  static final Field<Long> VINT =
      new Field<>(
          "vint", Long.class, WritableUtils::writeVLong, WritableUtils::readVLong, Field::anyLong);
  static final Field<Double> DOUBLE =
      new Field<>(
          "double",
          Double.class,
          DataOutput::writeDouble,
          DataInput::readDouble,
          r -> anyLong(r) / 7.0);
  static final Field<Boolean> BOOLEAN =
      new Field<>(
          "boolean",
          Boolean.class,
          DataOutput::writeBoolean,
          DataInput::readBoolean,
          Random::nextBoolean);
  static final Field<String> UTF =
      new Field<>(
          "writeUTF", String.class, DataOutput::writeUTF, DataInput::readUTF, Field::anyString);

  /** Each character stands for a byte, so that Strings order as unsigned bytes do. */
  static final Field<String> TEXT =
      new Field<>(
          "Text",
          String.class,
          (out, bytes) -> new Text(bytes.getBytes(ISO_8859_1)).write(out),
          Field::readText,
          r -> new String(new Text(anyString(r)).copyBytes(), ISO_8859_1));

  static final Field<String> BYTES =
      new Field<>("bytes", String.class, Field::writeBytes, Field::readBytes, Field::anyBytes);

  static final List<Field<?>> ALL = List.of(INT, LONG, VINT, DOUBLE, BOOLEAN, UTF, TEXT, BYTES);

  void write(DataOutput out, Object value) throws IOException {
    writer.write(out, type.cast(value));
  }

  /** Orders keys that have this field at {@code place}. */
  Comparator<List<?>> at(int place) {
    return Comparator.comparing(key -> type.cast(key.get(place)));
  }

  @Override
  public String toString() {
    return name;
  }

  private static long anyLong(Random random) {
    return random.nextLong() >> random.nextInt(64);
  }

  private static String anyString(Random random) {
    return random
        .ints(random.nextInt(7), 0, PIECES.length)
        .mapToObj(at -> PIECES[at])
        .collect(Collectors.joining());
  }

  private static String anyBytes(Random random) {
    return random
        .ints(random.nextInt(12), 0, 5)
        .mapToObj(at -> "" + "\0\1\177\200\377".charAt(at))
        .collect(Collectors.joining());
  }

  private static String readText(DataInput in) throws IOException {
    Text text = new Text();
    text.readFields(in);
    return new String(text.copyBytes(), ISO_8859_1);
  }

  private static void writeBytes(DataOutput out, String bytes) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.getBytes(ISO_8859_1));
  }

  private static String readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, ISO_8859_1);
  }
}
