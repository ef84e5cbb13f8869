package org.jni.internal.sort;

import java.io.DataInput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.Message;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.Types;

/**
 * Some of a task's keys, and how their class reads a few of them, for Rust to guess their order
 * from.
 */
final class KeySample {
  private static final int MOST_KEYS = 8 << 10;
  private static final int MOST_BYTES = 1 << 20;
  private static final int LONGEST_KEY = 4 << 10;
  private static final int TRACED_KEYS = 8;

  /** Neighbours in a sorted run share their first fields, which shows what the later ones do. */
  private static final int BURSTS = 128;

  /** Frames, of which about so many bytes are worth looking through. */
  static final class Source {
    interface Opener {
      InputStream open() throws IOException;
    }

    private final Opener opener;
    private final long bytes;

    Source(Opener opener, long bytes) {
      this.opener = opener;
      this.bytes = bytes;
    }
  }

  private KeySample() {}

  static Message take(Source source, JobConf job) throws IOException {
    List<byte[]> keys = keys(source);
    Packer packed = new Packer();
    for (byte[] key : keys) {
      WritableUtils.writeVInt(packed, key.length);
      packed.write(key);
    }
    Message sample = new Message().with("keys", Arrays.copyOf(packed.bytes(), packed.length()));
    boolean isWritable =
        Types.isWritable(job.getMapOutputKeyClass(), new SerializationFactory(job));
    for (int at = 0; isWritable && at < keys.size(); at += keys.size() / TRACED_KEYS + 1) {
      sample.with("trace", trace(keys.get(at), job));
    }
    return sample;
  }

  private static List<byte[]> keys(Source source) throws IOException {
    List<byte[]> keys = new ArrayList<>();
    try (InputStream in = source.opener.open()) {
      FrameReader frames = new FrameReader(in);
      long read = 0;
      for (int bytes = 0; keys.size() < MOST_KEYS && bytes < MOST_BYTES && frames.next(); ) {
        long burst = read * BURSTS / (source.bytes + 1) + 1;
        if (frames.keyLength <= LONGEST_KEY && keys.size() < burst * MOST_KEYS / BURSTS) {
          frames.holdKey();
          keys.add(
              Arrays.copyOfRange(
                  frames.window, frames.keyStart(), frames.keyStart() + frames.keyLength));
          bytes += frames.keyLength;
        }
        read += frames.frameLength();
        frames.skip();
      }
    }
    return keys;
  }

  /** The calls of DataInput by which a key is read. Null if it is not read that way. */
  private static Message trace(byte[] key, JobConf job) {
    Message trace = new Message().with("key", key);
    DataInputBuffer bytes = new DataInputBuffer();
    bytes.reset(key, key.length);
    InvocationHandler recorder =
        (proxy, method, arguments) -> {
          int start = bytes.getPosition();
          Object result = method.invoke(bytes, arguments);
          trace.with(
              "call",
              new Message()
                  .with("method", method.getName())
                  .with("bytes", bytes.getPosition() - start));
          return result;
        };
    try {
      Class<?>[] type = {DataInput.class};
      Writable instance = (Writable) ReflectionUtils.newInstance(job.getMapOutputKeyClass(), job);
      instance.readFields((DataInput) Proxy.newProxyInstance(null, type, recorder));
      return trace;
    } catch (IOException | RuntimeException e) {
      return null;
    }
  }
}
