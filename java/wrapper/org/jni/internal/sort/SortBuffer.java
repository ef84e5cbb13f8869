package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.util.Progressable;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;

/** One of Rust's sort buffers. Once sorted, it is a run. */
final class SortBuffer implements Run, Closeable {
  private final Sorting sorting;
  private final Bridge bridge;
  private final Handle handle;
  private final int partitions;
  private long bytes;

  SortBuffer(Sorting sorting, int partitions) throws IOException {
    this.sorting = sorting;
    this.partitions = partitions;
    bridge = sorting.bridge;
    handle = new Handle("A sort buffer", bridge, bridge.openBuffer(sorting.plan()));
  }

  /** Takes as many whole records as there is room for, and returns their bytes. */
  int add(byte[] records, int start, int length) throws IOException {
    long before = bytes;
    handle.use(buffer -> bytes += bridge.addToBuffer(buffer, records, start, length));
    return (int) (bytes - before);
  }

  boolean isEmpty() {
    return bytes == 0;
  }

  void sort(Progressable progress) throws IOException {
    handle.use(buffer -> bridge.sortBuffer(buffer, sorting.plan(), progress));
  }

  /** Only one partition can be open at a time. */
  @Override
  public CountedFrames open(int partition) throws IOException {
    handle.use(buffer -> bridge.seekPartition(buffer, partition));
    return new NativeFrames(sink -> handle.use(buffer -> bridge.readBuffer(buffer, sink)));
  }

  @Override
  public long size(int partition) {
    return 2 * bytes / partitions;
  }

  @Override
  public long storedSize() {
    return bytes;
  }

  @Override
  public void delete() throws IOException {
    handle.use(bridge::clearBuffer);
    bytes = 0;
  }

  @Override
  public void close() throws IOException {
    handle.close();
  }
}
