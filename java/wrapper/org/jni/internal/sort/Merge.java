package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IOUtils;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;
import org.jni.internal.bridge.MergeInputs;

/**
 * One partition of several runs, as one sorted stream of frames. Rust merges them, until it meets a
 * record that is too large for its memory. Java then goes on from there.
 */
@InterfaceAudience.Private
public final class Merge extends CountedFrames {
  private final Sorting sorting;
  private final Segments segments = new Segments();
  private Handle handle;
  private CountedFrames inRust;
  private CountedFrames inJava;
  private boolean isClosed;

  Merge(Sorting sorting, List<? extends Run> runs, int partition) throws IOException {
    this.sorting = sorting;
    try {
      for (Run run : runs) {
        segments.streams.add(run.open(partition));
        segments.sizes.add(run.size(partition));
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** For a Rust reducer, which merges them itself. This stream then has what it gives back. */
  public MergeInputs inputs() {
    return segments;
  }

  @Override
  public synchronized int read(byte[] target, int offset, int wanted) throws IOException {
    if (isClosed) {
      throw new IOException("These sorted records are no longer available");
    }
    if (segments.takenBack.isEmpty()) {
      int length = inRust().read(target, offset, wanted);
      if (segments.takenBack.isEmpty()) {
        return length;
      }
    }
    if (inJava == null) {
      IOUtils.closeStream(handle);
      inJava = new JavaMerge(segments.takenBack, sorting.comparator());
    }
    return inJava.read(target, offset, wanted);
  }

  private CountedFrames inRust() throws IOException {
    if (inRust == null) {
      Bridge bridge = sorting.bridge;
      handle = new Handle("A merge", bridge, bridge.openMerge(sorting.plan(), segments));
      inRust = new NativeFrames(sink -> handle.use(merge -> bridge.readMerge(merge, sink)));
    }
    return inRust;
  }

  @Override
  long records() {
    return (inRust == null ? 0 : inRust.records()) + (inJava == null ? 0 : inJava.records());
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    IOUtils.closeStream(handle);
    segments.streams.forEach(IOUtils::closeStream);
    segments.streams.clear();
  }

  /** Rust holds this object, so it must not hold the handle, or neither would be collected. */
  private static final class Segments implements MergeInputs {
    final List<InputStream> streams = new ArrayList<>();
    final List<Long> sizes = new ArrayList<>();
    final List<FrameReader> takenBack = new ArrayList<>();

    @Override
    public int count() {
      return streams.size();
    }

    @Override
    public InputStream stream(int input) {
      return streams.get(input);
    }

    @Override
    public long size(int input) {
      return sizes.get(input);
    }

    @Override
    public void takeBack(int input, byte[] frames) {
      InputStream rest = streams.get(input);
      takenBack.add(
          rest instanceof HeapRun.Frames
              ? ((HeapRun.Frames) rest).inPlace(frames.length)
              : new FrameReader(frames, 0, frames.length, rest));
    }
  }
}
