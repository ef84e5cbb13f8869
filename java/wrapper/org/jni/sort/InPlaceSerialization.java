package org.jni.sort;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.jni.io.Types;
import org.jni.io.Unpacker;

/** Reads each Writable of a reduce context straight from the array behind its buffer. */
final class InPlaceSerialization extends WritableSerialization {
  /** A copy of the settings that prefers this serialization. */
  static JobConf addedTo(JobConf job) {
    JobConf copy = new JobConf(job);
    copy.setStrings(
        CommonConfigurationKeys.IO_SERIALIZATIONS_KEY,
        InPlaceSerialization.class.getName(),
        WritableSerialization.class.getName());
    return copy;
  }

  @Override
  public Deserializer<Writable> getDeserializer(Class<Writable> type) {
    return new Deserializer<Writable>() {
      private final Unpacker unpacker = new Unpacker();
      private ByteBuffer array = ByteBuffer.allocate(0);
      private DataInputBuffer buffer;

      /** The context points this buffer at exactly one Writable before each call. */
      @Override
      public void open(InputStream in) {
        buffer = (DataInputBuffer) in;
      }

      @Override
      public Writable deserialize(Writable reused) throws IOException {
        Writable value = reused != null ? reused : Types.instantiate(type, getConf());
        if (array.array() != buffer.getData()) {
          array = ByteBuffer.wrap(buffer.getData());
        }
        unpacker.reset(array, buffer.getLength());
        unpacker.take(buffer.getPosition());
        unpacker.get(value);
        return value;
      }

      @Override
      public void close() {}
    };
  }
}
