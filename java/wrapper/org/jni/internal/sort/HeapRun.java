package org.jni.internal.sort;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.IOUtils;

/** One fetched segment, in the heap and without its compression. */
final class HeapRun implements Run {
  private final RunStore store;
  private final byte[] frames;
  private final long storedSize;

  HeapRun(RunStore store, InputStream stored, long storedSize, int rawSize) throws IOException {
    this.store = store;
    this.storedSize = storedSize;
    try (SegmentStream in = new SegmentStream(store, stored, storedSize, rawSize, () -> {})) {
      frames = new byte[rawSize - SegmentStream.END_MARKER_BYTES];
      IOUtils.readFully(in, frames, 0, frames.length);
      in.verifyEnd();
    }
  }

  @Override
  public InputStream open(int partition) {
    return new Frames();
  }

  @Override
  public long size(int partition) {
    return frames.length;
  }

  @Override
  public long storedSize() {
    return storedSize;
  }

  @Override
  public void delete() {}

  /** A stream that can also be read in place. */
  final class Frames extends ByteArrayInputStream {
    private Frames() {
      super(frames);
    }

    @Override
    public synchronized int read(byte[] target, int offset, int wanted) {
      int length = super.read(target, offset, wanted);
      store.progress.add(Math.max(length, 0));
      return length;
    }

    /** Reads on from {@code rewind} bytes back, with no copy of a large key. */
    synchronized FrameReader inPlace(int rewind) {
      return new FrameReader(buf, pos - rewind, count, null);
    }
  }
}
