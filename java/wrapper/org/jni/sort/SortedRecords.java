package org.jni.sort;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;
import org.jni.io.BlockSink;
import org.jni.io.Unpacker;

/** Rust's sorted records, as a Java combiner or reducer reads them. */
public final class SortedRecords extends BlockSink implements RawKeyValueIterator {
  private final Blocks blocks;
  private final Progress progress;
  private final Unpacker frames = new Unpacker();
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();

  public SortedRecords(Blocks blocks, Progress progress) {
    this.blocks = blocks;
    this.progress = progress;
  }

  @Override
  public void accept(int length, int records) {
    frames.reset(block(), length);
  }

  /** Whether {@link #next} will find a record. It may overwrite the current one. */
  boolean hasNext() throws IOException {
    return frames.hasMore() || blocks.next(this);
  }

  @Override
  public boolean next() throws IOException {
    if (!hasNext()) {
      return false;
    }
    int keyLength = frames.nextVInt();
    int valueLength = frames.nextVInt();
    key.reset(bytes(), frames.take(keyLength), keyLength);
    value.reset(bytes(), frames.take(valueLength), valueLength);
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
