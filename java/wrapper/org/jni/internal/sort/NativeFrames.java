package org.jni.internal.sort;

import java.io.IOException;
import org.jni.internal.bridge.BlockSink;

/** The blocks that Rust gives, as a stream. A thread that reads on after {@code close} fails. */
final class NativeFrames extends CountedFrames {
  /** Gives the next block, which is empty at the end. The one before it is no longer needed. */
  interface Source {
    Block next(Block spent) throws IOException;
  }

  private Block block = new Block();
  private Source source;
  private int position;
  private long records;
  private boolean hasEnded;

  NativeFrames(Source source) {
    this.source = source;
  }

  @Override
  public synchronized int read(byte[] target, int offset, int wanted) throws IOException {
    if (source == null) {
      throw new IOException("These sorted records are no longer available");
    }
    if (position == block.length && !hasEnded) {
      block = source.next(block);
      position = 0;
      records += block.records;
      hasEnded = block.length == 0;
    }
    int length = Math.min(wanted, block.length - position);
    System.arraycopy(block.frames(), position, target, offset, length);
    position += length;
    return hasEnded ? -1 : length;
  }

  @Override
  long records() {
    return records;
  }

  @Override
  public synchronized void close() {
    source = null;
  }

  /** Whole frames from Rust. */
  static class Block extends BlockSink {
    int length;
    int records;

    final byte[] frames() {
      return bytes();
    }

    final FrameReader reader() {
      return reader(0, length);
    }

    final FrameReader reader(int from, int to) {
      return new FrameReader(bytes(), from, to, null);
    }

    @Override
    public final void accept(int bytes, int count) {
      length = bytes;
      records = count;
    }
  }
}
