package org.jni.internal.sort;

import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.TaskInputOutputContextImpl;
import org.jni.internal.bridge.Pulse;
import org.jni.internal.bridge.QuickCounter;

/**
 * Sorted frames, as a Java reducer or combiner of the new API reads them. It behaves as Hadoop's
 * own context, which would copy each record twice and ask the comparator about each.
 */
@InterfaceAudience.Private
public final class Groups extends TaskInputOutputContextImpl<Object, Object, Object, Object>
    implements ReduceContext<Object, Object, Object, Object> {
  private final FrameReader frames;
  private final RawComparator<Object> grouping;
  private final Sorting sorting;
  private final boolean groupsAsItSorts;
  private final Decoder keys;
  private final Decoder values;
  private final Counter groups;
  private final Counter records;
  private final Pulse pulse;
  private final Values iterator = new Values();
  private final Iterable<Object> iterable = () -> iterator;

  /** The current key. The reader stands at the value of the next record, if there is one. */
  private HeldBytes key = new HeldBytes();

  private HeldBytes nextKey = new HeldBytes();
  private boolean hasNextRecord;
  private boolean repeatsKey;
  private boolean continuesGroup;

  /** Whether the current value starts its group, and the iterator has yet to give it. */
  private boolean holdsFirstValue;

  /** Null until the reducer first marks a value. */
  private Replay replay;

  /** In a map task these are the groups of its combiner. */
  Groups(
      JobConf job,
      TaskAttemptID task,
      Sorting sorting,
      FrameReader frames,
      RecordWriter<Object, Object> out,
      OutputCommitter committer,
      StatusReporter reporter)
      throws IOException {
    super(job, task, out, committer, reporter);
    boolean combines = task.getTaskType() == TaskType.MAP;
    RawComparator<?> comparator =
        combines ? job.getCombinerKeyGroupingComparator() : job.getOutputValueGroupingComparator();
    grouping = Neighbours.grouping(comparator);
    this.sorting = sorting;
    groupsAsItSorts = comparator.getClass() == sorting.comparator().getClass();
    SerializationFactory serializations = new SerializationFactory(job);
    keys = new Decoder(job.getMapOutputKeyClass(), serializations);
    values = new Decoder(job.getMapOutputValueClass(), serializations);
    groups = combines ? null : new QuickCounter(getCounter(TaskCounter.REDUCE_INPUT_GROUPS));
    records =
        new QuickCounter(
            getCounter(
                combines ? TaskCounter.COMBINE_INPUT_RECORDS : TaskCounter.REDUCE_INPUT_RECORDS));
    pulse = new Pulse(this);
    this.frames = frames;
    hasNextRecord = frames.next();
    if (hasNextRecord) {
      frames.skipHeader();
      nextKey.take(frames, frames.keyLength);
    }
  }

  /** Runs a reducer on all groups. */
  public void runThrough(Reducer<Object, Object, Object, Object> reducer)
      throws IOException, InterruptedException {
    reducer.run(new WrappedReducer<>().getReducerContext(this));
  }

  @Override
  public boolean nextKey() throws IOException {
    while (continuesGroup) {
      nextKeyValue();
    }
    if (hasNextRecord && groups != null) {
      groups.increment(1);
    }
    return hasNextRecord && nextKeyValue();
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (!hasNextRecord) {
      keys.forget();
      values.forget();
      return false;
    }
    holdsFirstValue = !continuesGroup;
    if (!repeatsKey) {
      HeldBytes spare = key;
      key = nextKey;
      nextKey = spare;
    }
    // Even a repeated key is read again, since the reducer may have changed the object.
    keys.read(key);
    values.readValue(frames, replay != null && replay.isRecording() ? replay : null);
    lookAhead();
    records.increment(1);
    pulse.progress();
    return true;
  }

  private void lookAhead() throws IOException {
    hasNextRecord = frames.next();
    if (!hasNextRecord) {
      continuesGroup = false;
      return;
    }
    frames.skipHeader();
    int length = frames.keyLength;
    boolean isCut = !frames.holds(length);
    repeatsKey = !isCut && key.is(frames.window, frames.position(), length);
    if (repeatsKey) {
      frames.pass(length);
    } else {
      nextKey.take(frames, length);
      repeatsKey = isCut && key.is(nextKey.bytes, 0, length);
    }
    // The check never asks about equal bytes, and a job's own comparator may keep those apart.
    boolean isSettled = groupsAsItSorts && (repeatsKey ? sorting.isKnown : sorting.isStrict());
    HeldBytes next = repeatsKey ? key : nextKey;
    continuesGroup =
        isSettled
            ? repeatsKey
            : grouping.compare(key.bytes, 0, key.length, next.bytes, 0, next.length) == 0;
  }

  @Override
  public Object getCurrentKey() {
    return keys.object;
  }

  @Override
  public Object getCurrentValue() {
    return values.object;
  }

  @Override
  public Iterable<Object> getValues() {
    return iterable;
  }

  private final class Values implements ValueIterator<Object> {
    @Override
    public boolean hasNext() {
      try {
        return holdsFirstValue || continuesGroup || replay != null && replay.hasNext();
      } catch (IOException e) {
        throw new RuntimeException("hasNext failed", e);
      }
    }

    @Override
    public Object next() {
      try {
        if (replay != null && replay.next(values)) {
          return values.object;
        } else if (holdsFirstValue) {
          holdsFirstValue = false;
        } else if (continuesGroup) {
          nextKeyValue();
        } else {
          throw new NoSuchElementException("iterate past last value");
        }
        return values.object;
      } catch (IOException e) {
        throw new RuntimeException("next value iterator failed", e);
      }
    }

    @Override
    public void mark() throws IOException {
      if (replay == null) {
        replay = new Replay(conf, getTaskAttemptID());
      }
      replay.mark(values.object);
    }

    @Override
    public void reset() throws IOException {
      if (replay == null || !replay.rewind()) {
        throw new IOException("Reset called without a previous mark");
      }
    }

    @Override
    public void clearMark() throws IOException {
      if (replay != null) {
        replay.clearMark();
      }
    }

    @Override
    public void resetBackupStore() throws IOException {
      if (replay != null) {
        replay.forget();
      }
    }
  }
}
