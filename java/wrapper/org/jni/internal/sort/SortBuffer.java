package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.RawComparator;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;

/** One of Rust's sort buffers. Once sorted, it is a run. */
final class SortBuffer implements Run, Closeable {
  private static final int SAMPLED_BYTES = 4 << 20;

  private final Sorting sorting;
  private final Bridge bridge;
  private final Handle handle;
  private final int partitions;
  private long bytes;
  private boolean isSortedInRust;

  SortBuffer(Sorting sorting, int partitions) throws IOException {
    this.sorting = sorting;
    this.partitions = partitions;
    bridge = sorting.bridge;
    handle = new Handle("A sort buffer", bridge, bridge.openBuffer(sorting.plan));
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

  /** A guess runs the job's own code. */
  Sorting.Trust settleOrder() throws IOException {
    return sorting.settle(new KeySample.Source(() -> open(-1), Math.min(bytes, SAMPLED_BYTES)));
  }

  /** The part of the sort that runs none of the job's code. */
  void sortInRust(MergeProgress progress) throws IOException {
    if (!isSortedInRust) {
      sorting.withOrder(
          order -> handle.use(buffer -> bridge.sortBuffer(buffer, order, () -> progress.add(0))));
    }
    isSortedInRust = true;
  }

  /** Unless Rust's order is known to be the comparator's, that has the last word. */
  void sort(MergeProgress progress) throws IOException {
    if (isEmpty()) {
      return;
    }
    Sorting.Trust trust = settleOrder();
    sortInRust(progress);
    if (trust == Sorting.Trust.KNOWN) {
      return;
    }
    OrderCheck check = new OrderCheck(sorting);
    synchronized (check.comparator) {
      for (int partition = 0; partition < partitions; partition++) {
        check.restart();
        if (trust == Sorting.Trust.NONE) {
          sortInJava(partition, check.comparator, progress);
        } else if (!check.areInOrder(keys(partition, progress))) {
          sorting.noteFailedCheck();
          sortInJava(partition, check.comparator, progress);
        }
      }
    }
  }

  private void sortInJava(int partition, RawComparator<?> comparator, MergeProgress progress)
      throws IOException {
    int[] ranks = new DistinctKeys(keys(partition, progress), comparator, progress).ranks();
    handle.use(buffer -> bridge.reorderBuffer(buffer, partition, ranks));
  }

  private FrameReader keys(int partition, MergeProgress progress) throws IOException {
    handle.use(buffer -> bridge.seekPartition(buffer, partition));
    return new FrameReader(
        new NativeFrames(
            block -> {
              progress.check();
              handle.use(buffer -> bridge.readBufferKeys(buffer, block));
              return block;
            }));
  }

  /** Only one partition can be open at a time. */
  @Override
  public CountedFrames open(int partition) throws IOException {
    handle.use(buffer -> bridge.seekPartition(buffer, partition));
    return new NativeFrames(
        block -> {
          handle.use(buffer -> bridge.readBuffer(buffer, block));
          return block;
        });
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
    isSortedInRust = false;
  }

  @Override
  public void close() throws IOException {
    handle.close();
  }
}
