package org.jni.internal.bridge;

import java.io.InputStream;
import org.apache.hadoop.classification.InterfaceAudience;

/** The sorted streams of frames that Rust merges. */
@InterfaceAudience.Private
public interface MergeInputs {
  int count();

  InputStream stream(int input);

  /** About how many bytes the stream has. */
  long size(int input);

  /** Rust stops merging, and returns what it has read of the stream but not passed on. */
  void takeBack(int input, byte[] frames);
}
