package org.jni.internal.bridge;

import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.util.ReflectionUtils;

/** The types of a key and its value. */
@InterfaceAudience.Private
public final class Types {
  /** Stands for an input key or value that Rust ignores. */
  public static final String ANY = Writable.class.getName();

  /** The entries of a SequenceFile's metadata that record the layouts. */
  public static final String KEY_LAYOUT = "rust.key.layout";

  public static final String VALUE_LAYOUT = "rust.value.layout";

  public final String key;
  public final String value;

  /** What lies inside the BytesWritable of a tuple or struct. Null for anything else. */
  public final String keyLayout;

  public final String valueLayout;

  public Types(Class<?> key, Class<?> value) {
    this(new Message().with("key", key.getName()).with("value", value.getName()));
  }

  public Types(Message types) {
    key = types.text("key");
    value = types.text("value");
    keyLayout = types.text("key.layout");
    valueLayout = types.text("value.layout");
  }

  public boolean hasLayout() {
    return keyLayout != null || valueLayout != null;
  }

  public static Class<? extends Writable> load(String name, Configuration conf) {
    Class<?> found = conf.getClassByNameOrNull(name);
    if (found == null || !Writable.class.isAssignableFrom(found)) {
      throw new IllegalArgumentException(
          "Rust names the class " + name + ", but the class path has no such Writable");
    }
    return found.asSubclass(Writable.class);
  }

  public static Writable instantiate(String name, Configuration conf) {
    Class<? extends Writable> type = load(name, conf);
    return type == NullWritable.class
        ? NullWritable.get()
        : ReflectionUtils.newInstance(type, conf);
  }

  /** Whether a job serializes a class by its own {@code write}, and not in some other way. */
  public static boolean isWritable(Class<?> type, SerializationFactory serializations) {
    Object serialization = serializations.getSerialization(type);
    return serialization != null && serialization.getClass() == WritableSerialization.class;
  }

  /** Drops the package of Hadoop's own Writables. */
  public static String shorten(String names) {
    return names.replace("org.apache.hadoop.io.", "");
  }

  /** Says that a Rust mapper cannot read records of the class {@code given}. */
  public IllegalArgumentException refuse(String job, Class<?> given, String source) {
    String problem = "Rust job " + job + " reads " + this + ", but " + source + " gives ";
    if (given == null) {
      return new IllegalArgumentException(problem + "null");
    }
    return new IllegalArgumentException(
        problem
            + shorten(given.getName())
            + (Writable.class.isAssignableFrom(given)
                ? ""
                : ", which is no Writable. Read it in a Java Mapper that calls a RustFunction"));
  }

  @Override
  public String toString() {
    return shorten("(" + key + ", " + value + ")");
  }
}
