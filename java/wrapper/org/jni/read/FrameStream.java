package org.jni.read;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.jni.io.BlockSource;
import org.jni.io.Packer;

/** A task's records as a stream of frames, serialized as Rust asks for them. */
abstract class FrameStream extends BlockSource {
  /** Two lengths of -1. */
  private static final byte[] END_MARKER = {-1, -1};

  private final Packer frames = Packer.inHeap();
  private int sent;
  private boolean hasEnded;

  /** Appends the next record. False at the end. */
  abstract boolean packNext(Packer out) throws IOException, InterruptedException;

  @Override
  public final int read(byte[] target, int offset, int wanted) throws IOException {
    if (sent == frames.length()) {
      if (hasEnded) {
        return -1;
      }
      refill();
    }
    int length = Math.min(wanted, frames.length() - sent);
    System.arraycopy(frames.bytes(), sent, target, offset, length);
    sent += length;
    return length;
  }

  private void refill() throws IOException {
    frames.clear();
    sent = 0;
    try {
      while (frames.length() < Packer.BLOCK_BYTES && !hasEnded) {
        hasEnded = !packNext(frames);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException().initCause(e);
    }
    if (hasEnded) {
      frames.write(END_MARKER);
    }
  }
}
