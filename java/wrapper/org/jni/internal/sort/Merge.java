package org.jni.internal.sort;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.StatusReporter;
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
  private final Runs inputs = new Runs();

  /** Null unless Rust's order is a guess. */
  private OrderCheck check;

  private final NativeFrames checked = new NativeFrames(spent -> nextBatch());
  private MergeAhead inRust;
  private CountedFrames inJava;

  Merge(Sorting sorting, List<? extends Run> runs, int partition) throws IOException {
    this.sorting = sorting;
    if (runs.isEmpty()) {
      return;
    }
    Run largest = Collections.max(runs, Comparator.comparingLong(run -> run.size(partition)));
    Sorting.Trust trust =
        sorting.settle(
            new KeySample.Source(
                () -> largest.open(partition), Math.min(largest.size(partition), SAMPLED_BYTES)));
    try {
      for (Run run : runs) {
        inputs.streams.add(run.open(partition));
        inputs.sizes.add(run.size(partition));
      }
      for (int input = 0; trust == Sorting.Trust.NONE && input < runs.size(); input++) {
        inputs.takeBack(input, new byte[0]);
      }
      if (trust == Sorting.Trust.GUESSED && runs.size() > 1) {
        check = new OrderCheck(sorting);
      } else {
        sorting.noteTie();
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** For a Rust reducer, which merges them itself. This stream then has what it gives back. */
  public MergeInputs inputs() {
    return inputs;
  }

  /** For a Java reducer of the new API, which gets them in the place of its task's input. */
  public Groups groups(
      ReduceContext<?, ?, ?, ?> task, RecordWriter<Object, Object> out, StatusReporter reporter)
      throws IOException {
    return new Groups(
        (JobConf) task.getConfiguration(),
        task.getTaskAttemptID(),
        sorting,
        new FrameReader(this),
        out,
        task.getOutputCommitter(),
        reporter);
  }

  @Override
  public synchronized int read(byte[] target, int offset, int wanted) throws IOException {
    int length = checked.read(target, offset, wanted);
    return length < 0 && inJava != null ? inJava.read(target, offset, wanted) : length;
  }

  /** It is empty once Rust has come to the end, or has left the rest to Java. */
  private NativeFrames.Block nextBatch() throws IOException {
    if (inRust == null && inputs.takenBack.isEmpty() && inputs.count() > 0) {
      Bridge bridge = sorting.bridge;
      sorting.withOrder(
          order ->
              inRust =
                  new MergeAhead(
                      bridge, bridge.openMerge(sorting.plan, order, inputs), check != null));
    }
    MergeAhead.Batch batch = inRust == null ? null : inRust.next();
    if (batch != null && batch.length > 0 && passesCheck(batch)) {
      return batch;
    } else if (!inputs.takenBack.isEmpty()) {
      IOUtils.closeStream(inRust);
      sorting.noteTie();
      inJava = new JavaMerge(inputs.takenBack, sorting.comparator());
    }
    return new NativeFrames.Block();
  }

  /** A batch leaves only if it is in order, and no run has a key that belongs before its end. */
  private boolean passesCheck(MergeAhead.Batch batch) throws IOException {
    if (check == null) {
      return true;
    }
    synchronized (check.comparator) {
      if (batch.hasAllKeys
          && check.areInOrder(batch.reader())
          && check.noneComesEarlier(batch.nextKeys.reader())) {
        return true;
      }
      takeBack(inRust.stop(inputs));
      takeBack(batch);
    }
    if (batch.hasAllKeys) {
      sorting.noteFailedCheck();
    }
    return false;
  }

  /** Each stretch of a batch that is in order becomes one more run. */
  private void takeBack(MergeAhead.Batch merged) throws IOException {
    FrameReader frames = merged.reader();
    int start = 0;
    for (check.restart(); frames.next(); frames.skip()) {
      if (!check.follows(frames)) {
        inputs.takenBack.add(merged.reader(start, frames.position()));
        start = frames.position();
      }
    }
    inputs.takenBack.add(merged.reader(start, merged.length));
  }

  @Override
  long records() {
    return checked.records() + (inJava == null ? 0 : inJava.records());
  }

  @Override
  public synchronized void close() {
    checked.close();
    IOUtils.closeStream(inRust);
    inputs.streams.forEach(IOUtils::closeStream);
    inputs.streams.clear();
  }
}
