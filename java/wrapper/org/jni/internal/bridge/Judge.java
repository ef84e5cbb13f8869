package org.jni.internal.bridge;

import org.apache.hadoop.classification.InterfaceAudience;

/** The job's comparator, which Rust asks about a sample of keys in order to guess their order. */
@InterfaceAudience.Private
public interface Judge {
  int compare(byte[] a, byte[] b);

  /** Rust has found an order that agrees with the answers. */
  void found(String description);
}
