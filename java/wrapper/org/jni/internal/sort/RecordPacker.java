package org.jni.internal.sort;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Function;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.Types;

/** Checks and serializes the records that a Java mapper or combiner emits, into a block. */
final class RecordPacker {
  final Packer block = new Packer();
  private final String source;
  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final Function<Object, Writable> keys;
  private final Function<Object, Writable> values;

  RecordPacker(JobConf job, String source) throws IOException {
    this.source = source;
    keyClass = job.getMapOutputKeyClass();
    valueClass = job.getMapOutputValueClass();
    SerializationFactory serializations = new SerializationFactory(job);
    keys = asWritable(keyClass, serializations);
    values = asWritable(valueClass, serializations);
    // Like Hadoop, this keeps nothing that a serializer writes as it is opened.
    block.clear();
  }

  @SuppressWarnings("unchecked") // Each object's class is checked.
  private Function<Object, Writable> asWritable(Class<?> type, SerializationFactory serializations)
      throws IOException {
    if (Types.isWritable(type, serializations)) {
      return Writable.class::cast;
    }
    Serialized serialized = new Serialized(serializations.getSerializer((Class<Object>) type));
    serialized.serializer.open(block);
    return serialized::holding;
  }

  /** Returns the bytes of the key and value. A negative {@code partition} is left out. */
  int put(int partition, Object key, Object value) throws IOException {
    if (key.getClass() != keyClass) {
      throw mismatch("key", keyClass, key);
    }
    if (value.getClass() != valueClass) {
      throw mismatch("value", valueClass, value);
    }
    return block.putFrame(partition, keys.apply(key), values.apply(value));
  }

  boolean isFull() {
    return block.length() >= Packer.BLOCK_BYTES;
  }

  private IOException mismatch(String part, Class<?> expected, Object received) {
    return new IOException(
        String.format(
            "Type mismatch in %s from %s: expected %s, received %s",
            part, source, expected.getName(), received.getClass().getName()));
  }

  /** An object of another serialization, whose serializer is open on the block. */
  private static final class Serialized implements Writable {
    final Serializer<Object> serializer;
    private Object object;

    Serialized(Serializer<Object> serializer) {
      this.serializer = serializer;
    }

    Writable holding(Object next) {
      object = next;
      return this;
    }

    @Override
    public void write(DataOutput block) throws IOException {
      serializer.serialize(object);
    }

    @Override
    public void readFields(DataInput in) {
      throw new UnsupportedOperationException();
    }
  }
}
