package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.Progressable;
import org.jni.internal.bridge.Pulse;

/** Sorted frames, as Hadoop's own reduce loops read them. */
@InterfaceAudience.Private
public final class SortedRecords implements RawKeyValueIterator {
  private final FrameReader frames;
  private final Progress progress;
  private final Progressable task;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final HeldBytes keyBytes = new HeldBytes();
  private final HeldBytes valueBytes = new HeldBytes();

  public SortedRecords(InputStream frames, Progress progress, Progressable task) {
    this(new FrameReader(frames), progress, task);
  }

  SortedRecords(FrameReader frames, Progress progress, Progressable task) {
    this.frames = frames;
    this.progress = progress;
    this.task = new Pulse(task);
  }

  @Override
  public boolean next() throws IOException {
    if (!frames.next()) {
      return false;
    }
    task.progress();
    frames.skipHeader();
    keyBytes.take(frames, frames.keyLength);
    valueBytes.take(frames, frames.valueLength);
    key.reset(keyBytes.bytes, keyBytes.length);
    value.reset(valueBytes.bytes, valueBytes.length);
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() {}
}
