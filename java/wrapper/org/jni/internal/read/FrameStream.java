package org.jni.internal.read;

import java.io.IOException;
import org.jni.internal.bridge.BlockSource;
import org.jni.internal.bridge.Packer;
import org.jni.internal.bridge.TaskThread;

/** A task's records as a stream of frames, serialized as Rust asks for them. */
abstract class FrameStream extends BlockSource {
  private final Packer frames = new Packer();
  private int sent;
  private boolean hasEnded;

  /** Appends the next record. False at the end. */
  abstract boolean packNext(Packer out) throws IOException, InterruptedException;

  @Override
  public final int read(byte[] target, int offset, int wanted) throws IOException {
    if (sent == frames.length()) {
      refill();
    }
    if (sent == frames.length()) {
      return -1;
    }
    int length = Math.min(wanted, frames.length() - sent);
    System.arraycopy(frames.bytes(), sent, target, offset, length);
    sent += length;
    return length;
  }

  private void refill() throws IOException {
    frames.recycle();
    sent = 0;
    try {
      while (frames.length() < Packer.BLOCK_BYTES && !hasEnded) {
        hasEnded = !packNext(frames);
      }
    } catch (InterruptedException e) {
      throw TaskThread.interrupted(e);
    }
  }
}
