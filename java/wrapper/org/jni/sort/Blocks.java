package org.jni.sort;

import java.io.IOException;
import org.jni.io.BlockSink;

/** Sorted records from Rust, in blocks of whole frames. */
public interface Blocks {
  Blocks NONE = sink -> false;

  /** Hands the next block to {@code sink}. False at the end. */
  boolean next(BlockSink sink) throws IOException;
}
