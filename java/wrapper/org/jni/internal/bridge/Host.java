package org.jni.internal.bridge;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.classification.InterfaceAudience;

/** What Rust's {@code Context} asks of Hadoop. */
@InterfaceAudience.Private
public interface Host {
  String setting(String name);

  /** Counters get the ids 0, 1, 2 and so on. */
  void declareCounter(String group, String name);

  void addToCounter(int id, long amount);

  void setStatus(String status);

  void progress() throws IOException;

  InputStream open(String path) throws IOException;

  /** {@code types} is a message that {@link Types} reads. */
  BlockSink namedOutput(String name, byte[] types) throws IOException, InterruptedException;
}
