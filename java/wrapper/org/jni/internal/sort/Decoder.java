package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.jni.internal.bridge.Types;
import org.jni.internal.bridge.Unpacker;

/** Deserializes the keys or the values of a job, each into the object of the one before. */
final class Decoder {
  private final Deserializer<Object> deserializer;
  private final DataInputBuffer input = new DataInputBuffer();
  private final HeldBytes value = new HeldBytes();

  /** Null unless it knows the class, and so needs no stream. */
  private final Unpacker unpacker;

  /** Null before the first. */
  Object object;

  @SuppressWarnings("unchecked") // The reducer takes the job's classes, whatever they are.
  Decoder(Class<?> type, SerializationFactory serializations) throws IOException {
    deserializer = serializations.getDeserializer((Class<Object>) type);
    deserializer.open(input);
    boolean isKnown = Unpacker.knows(type) && Types.isWritable(type, serializations);
    unpacker = isKnown ? new Unpacker() : null;
  }

  void read(HeldBytes held) throws IOException {
    read(held.bytes, 0, held.length);
  }

  void read(byte[] bytes, int start, int length) throws IOException {
    if (unpacker != null && object != null) {
      unpacker.reset(bytes, start, length);
      unpacker.get((Writable) object);
    } else {
      input.reset(bytes, start, length);
      object = deserializer.deserialize(object);
    }
  }

  /** Reads the value at which the reader stands. */
  void readValue(FrameReader frames, Replay recorder) throws IOException {
    if (unpacker != null && recorder == null && frames.holds(frames.valueLength)) {
      read(frames.window, frames.position(), frames.valueLength);
      frames.pass(frames.valueLength);
      return;
    }
    value.take(frames, frames.valueLength);
    read(value);
    if (recorder != null) {
      recorder.record(value.bytes, value.length);
    }
  }

  void forget() {
    object = null;
  }
}
