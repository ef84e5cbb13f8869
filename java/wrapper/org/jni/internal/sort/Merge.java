package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IOUtils;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;
import org.jni.internal.bridge.MergeInputs;

/**
 * One partition of several runs, as one sorted stream of frames. Rust merges them, until it meets a
 * record that is too large for its memory or its guess of the order fails a check. Java then goes
 * on from there.
 */
@InterfaceAudience.Private
public final class Merge extends CountedFrames {
  private static final long SAMPLED_BYTES = 128 << 20;

  private final Sorting sorting;
  private final Segments segments = new Segments();
  private final NativeFrames.Block nextKeys = new NativeFrames.Block();

  /** Null unless Rust's order is a guess. */
  private OrderCheck check;

  private Handle handle;
  private CountedFrames inRust;
  private CountedFrames inJava;
  private boolean isClosed;

  Merge(Sorting sorting, List<? extends Run> runs, int partition) throws IOException {
    this.sorting = sorting;
    if (runs.isEmpty()) {
      inJava = new JavaMerge(segments.takenBack, sorting.comparator());
      return;
    }
    Run largest = Collections.max(runs, Comparator.comparingLong(run -> run.size(partition)));
    Sorting.Trust trust =
        sorting.settle(
            new KeySample.Source(
                () -> largest.open(partition), Math.min(largest.size(partition), SAMPLED_BYTES)));
    try {
      for (Run run : runs) {
        segments.streams.add(run.open(partition));
        segments.sizes.add(run.size(partition));
      }
      for (int input = 0; trust == Sorting.Trust.NONE && input < runs.size(); input++) {
        segments.takeBack(input, new byte[0]);
      }
      check =
          trust == Sorting.Trust.GUESSED && runs.size() > 1
              ? new OrderCheck(sorting.comparator())
              : null;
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
    if (segments.takenBack.isEmpty() && inJava == null) {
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
      sorting.withOrder(
          order ->
              handle =
                  new Handle("A merge", bridge, bridge.openMerge(sorting.plan, order, segments)));
      inRust = new NativeFrames(block -> handle.use(merge -> readBlock(merge, block)));
    }
    return inRust;
  }

  /** A block leaves only if it is in order, and no run has a key that belongs before its end. */
  private void readBlock(long merge, NativeFrames.Block block) throws IOException {
    sorting.bridge.readMerge(merge, block);
    if (check == null || block.length == 0) {
      return;
    }
    boolean hasAllKeys = sorting.bridge.readNextKeys(merge, nextKeys);
    synchronized (check.comparator) {
      if (hasAllKeys
          && check.areInOrder(block.reader())
          && check.noneComesEarlier(nextKeys.reader())) {
        return;
      }
      sorting.bridge.stopMerge(merge);
      takeBack(block);
    }
    if (hasAllKeys) {
      sorting.noteFailedCheck();
    }
  }

  /** Each stretch of the block that is in order becomes one more run. */
  private void takeBack(NativeFrames.Block block) throws IOException {
    FrameReader frames = block.reader();
    int start = 0;
    for (check.restart(); frames.next(); frames.skip()) {
      if (!check.follows(frames)) {
        segments.takenBack.add(new FrameReader(block.frames(), start, frames.frameStart(), null));
        start = frames.frameStart();
      }
    }
    segments.takenBack.add(new FrameReader(block.frames(), start, block.length, null));
    block.accept(0, 0);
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
