package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.jni.internal.bridge.Packer;

/** Checks and serializes the records that a Java mapper or combiner emits, into a block. */
final class RecordPacker {
  final Packer block = new Packer();
  private final String source;
  private final Class<?> keyClass;
  private final Class<?> valueClass;

  RecordPacker(JobConf job, String source) {
    this.source = source;
    keyClass = job.getMapOutputKeyClass();
    valueClass = job.getMapOutputValueClass();
  }

  /** Returns the bytes of the key and value. A negative {@code partition} is left out. */
  int put(int partition, Object key, Object value) throws IOException {
    if (key.getClass() != keyClass) {
      throw mismatch("key", keyClass, key);
    }
    if (value.getClass() != valueClass) {
      throw mismatch("value", valueClass, value);
    }
    return block.putFrame(partition, (Writable) key, (Writable) value);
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
}
