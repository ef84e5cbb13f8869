package org.jni.internal.sort;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IOUtils;
import org.jni.internal.bridge.Bridge;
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
  private final Runs segments = new Runs();

  /** Null unless Rust's order is a guess. */
  private OrderCheck check;

  private MergeAhead inRust;
  private MergeAhead.Batch batch = new MergeAhead.Batch();
  private int position;
  private long records;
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
    if (inJava == null && position == batch.frames.length()) {
      nextBatch();
    }
    if (inJava != null) {
      return inJava.read(target, offset, wanted);
    }
    int length = Math.min(wanted, batch.frames.length() - position);
    System.arraycopy(batch.frames.bytes(), position, target, offset, length);
    position += length;
    return batch.frames.length() == 0 ? -1 : length;
  }

  private void nextBatch() throws IOException {
    if (inRust == null && segments.takenBack.isEmpty()) {
      Bridge bridge = sorting.bridge;
      sorting.withOrder(
          order ->
              inRust =
                  new MergeAhead(
                      bridge, bridge.openMerge(sorting.plan, order, segments), check != null));
    }
    batch = inRust == null ? batch : inRust.next();
    position = 0;
    if (batch.frames.length() > 0 && passesCheck()) {
      records += batch.records;
    } else if (!segments.takenBack.isEmpty()) {
      IOUtils.closeStream(inRust);
      inJava = new JavaMerge(segments.takenBack, sorting.comparator());
    }
  }

  /** A batch leaves only if it is in order, and no run has a key that belongs before its end. */
  private boolean passesCheck() throws IOException {
    if (check == null) {
      return true;
    }
    synchronized (check.comparator) {
      if (batch.hasAllKeys
          && check.areInOrder(batch.reader(0, batch.frames.length()))
          && check.noneComesEarlier(batch.nextKeys.reader())) {
        return true;
      }
      takeBack(inRust.stop(segments));
      takeBack(batch);
    }
    if (batch.hasAllKeys) {
      sorting.noteFailedCheck();
    }
    return false;
  }

  /** Each stretch of a batch that is in order becomes one more run. */
  private void takeBack(MergeAhead.Batch merged) throws IOException {
    FrameReader frames = merged.reader(0, merged.frames.length());
    int start = 0;
    for (check.restart(); frames.next(); frames.skip()) {
      if (!check.follows(frames)) {
        segments.takenBack.add(merged.reader(start, frames.frameStart()));
        start = frames.frameStart();
      }
    }
    segments.takenBack.add(merged.reader(start, merged.frames.length()));
  }

  @Override
  long records() {
    return records + (inJava == null ? 0 : inJava.records());
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    IOUtils.closeStream(inRust);
    segments.streams.forEach(IOUtils::closeStream);
    segments.streams.clear();
  }
}
