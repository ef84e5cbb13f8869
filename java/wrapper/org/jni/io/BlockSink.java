package org.jni.io;

import java.io.IOException;

/** Takes blocks of bytes from Rust, which calls {@link #reserve}, copies, and calls accept. */
public abstract class BlockSink {
  private byte[] bytes = new byte[0];

  /** Returns an array of at least {@code length} bytes for the next block. */
  public final byte[] reserve(int length) {
    if (bytes.length < length) {
      bytes = new byte[Packer.withSpare(length)];
    }
    return bytes;
  }

  protected final byte[] bytes() {
    return bytes;
  }

  /** Takes the first {@code length} of {@link #bytes}, which hold whole records. */
  public abstract void accept(int length, int records) throws IOException, InterruptedException;
}
