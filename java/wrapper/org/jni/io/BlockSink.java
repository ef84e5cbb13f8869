package org.jni.io;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Takes blocks of bytes from Rust, which calls {@link #reserve}, copies, and calls accept. */
public abstract class BlockSink {
  private ByteBuffer block = ByteBuffer.allocate(0);

  /** Returns an array of at least {@code length} bytes for the next block. */
  public final byte[] reserve(int length) {
    if (block.capacity() < length) {
      block = ByteBuffer.allocate(Packer.withSpare(length));
    }
    return block.array();
  }

  protected final ByteBuffer block() {
    return block;
  }

  protected final byte[] bytes() {
    return block.array();
  }

  /** Takes the first {@code length} of {@link #bytes}, which hold whole records. */
  public abstract void accept(int length, int records) throws IOException, InterruptedException;
}
