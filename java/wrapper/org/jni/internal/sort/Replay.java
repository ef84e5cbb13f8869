package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.BackupStore;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** The values since a reducer's mark, which Hadoop's own store keeps in memory or on disk. */
final class Replay {
  private enum Mark {
    NONE,
    SET,
    /** It was cleared in the middle of a replay, which goes on to its end. */
    FADING
  }

  private final BackupStore<Object, Object> store;
  private final Serializer<Object> serializer;
  private final DataOutputBuffer serialized = new DataOutputBuffer();
  private final DataInputBuffer noKey = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private Mark mark = Mark.NONE;
  private boolean isPlaying;

  @SuppressWarnings("unchecked") // It is given only the job's own values.
  Replay(JobConf job, TaskAttemptID task) throws IOException {
    store = new BackupStore<>(job, task);
    serializer =
        new SerializationFactory(job).getSerializer((Class<Object>) job.getMapOutputValueClass());
  }

  boolean isRecording() {
    return mark != Mark.NONE;
  }

  void record(byte[] bytes, int length) throws IOException {
    value.reset(bytes, length);
    store.write(noKey, value);
  }

  /** Marks the value that the reducer has now. */
  void mark(Object current) throws IOException {
    if (isPlaying) {
      store.mark();
      mark = mark == Mark.NONE ? Mark.SET : mark;
      return;
    }
    forget();
    mark = Mark.SET;
    serializer.open(serialized);
    serialized.reset();
    serializer.serialize(current);
    record(serialized.getData(), serialized.getLength());
  }

  /** Goes back to the mark. False if there is none. */
  boolean rewind() throws IOException {
    if (mark == Mark.SET) {
      isPlaying = true;
      store.reset();
      return true;
    } else if (mark == Mark.FADING) {
      mark = Mark.SET;
      store.clearMark();
    }
    return false;
  }

  boolean hasNext() throws IOException {
    return isPlaying && store.hasNext();
  }

  /** Reads the next value of a replay. False if none is under way, or it has just ended. */
  boolean next(Decoder values) throws IOException {
    if (hasNext()) {
      store.next();
      DataInputBuffer next = store.nextValue();
      values.read(next.getData(), next.getPosition(), next.getLength() - next.getPosition());
      return true;
    } else if (isPlaying) {
      isPlaying = false;
      store.exitResetMode();
      mark = mark == Mark.FADING ? Mark.NONE : mark;
    }
    return false;
  }

  void clearMark() throws IOException {
    if (isPlaying) {
      mark = Mark.FADING;
      store.clearMark();
    } else {
      forget();
    }
  }

  void forget() throws IOException {
    isPlaying = false;
    mark = Mark.NONE;
    store.reinitialize();
  }
}
