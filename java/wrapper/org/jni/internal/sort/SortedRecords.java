package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.Progressable;

/**
 * Sorted frames, as a Java combiner or reducer reads them. Each key and value starts its array, as
 * those from Hadoop's files do, because some of Hadoop's code and some of its users' count on that.
 */
@InterfaceAudience.Private
public final class SortedRecords implements RawKeyValueIterator {
  private final FrameReader frames;
  private final Progress progress;
  private final Progressable task;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private byte[] keyBytes = new byte[0];
  private byte[] valueBytes = new byte[0];

  public SortedRecords(InputStream frames, Progress progress, Progressable task) {
    this.task = task;
    this.frames = new FrameReader(frames);
    this.progress = progress;
  }

  boolean hasNext() throws IOException {
    return frames.next();
  }

  @Override
  public boolean next() throws IOException {
    if (!frames.next()) {
      return false;
    }
    // As in Hadoop, a slow reducer stays alive by reading.
    task.progress();
    frames.skipHeader();
    if (keyBytes.length < frames.keyLength) {
      keyBytes = larger(frames.keyLength);
    }
    if (valueBytes.length < frames.valueLength) {
      valueBytes = larger(frames.valueLength);
    }
    frames.take(keyBytes, 0, frames.keyLength);
    frames.take(valueBytes, 0, frames.valueLength);
    key.reset(keyBytes, frames.keyLength);
    value.reset(valueBytes, frames.valueLength);
    return true;
  }

  private static byte[] larger(int length) {
    return new byte[length < 1 << 20 ? 2 * length : length];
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
