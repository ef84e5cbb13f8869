package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jni.internal.bridge.Pulse;
import org.jni.internal.bridge.QuickCounter;
import org.jni.internal.bridge.TaskThread;

/**
 * Takes a map task's records into one of two sort buffers, while a thread of its own spills the
 * other.
 *
 * <p>Hadoop's buffer is larger. Until that one would spill, a job may count on having one thread.
 * So up to there no combiner runs, and the job's comparator runs only while the mapper waits.
 */
@InterfaceAudience.Private
public final class MapSorter implements Closeable {
  private final Pulse pulse;
  private final Sorting sorting;
  private final int partitions;
  private final RecordPacker packer;
  private final Counter outputRecords;
  private final Counter outputBytes;
  private final MapFiles files;
  private final TaskThread spiller;
  private SortBuffer filling;
  private SortBuffer spare;

  /** Whether the spare buffer is full, and waits in case the mapper ends soon. */
  private boolean isHolding;

  private boolean hasFilledOne;
  private boolean isClosed;

  /** Why records were lost. A mapper can catch that exception, so it is thrown again at the end. */
  private IOException failure;

  /** With {@code followsFold}, a fold table has the memory of the spare buffer. */
  public MapSorter(MapOutputCollector.Context task, Sorting sorting, boolean followsFold)
      throws IOException, ClassNotFoundException {
    this.sorting = sorting;
    Task.TaskReporter reporter = task.getReporter();
    pulse = new Pulse(reporter);
    partitions = task.getJobConf().getNumReduceTasks();
    packer = new RecordPacker(task.getJobConf(), "map");
    outputRecords = new QuickCounter(reporter.getCounter(TaskCounter.MAP_OUTPUT_RECORDS));
    outputBytes = new QuickCounter(reporter.getCounter(TaskCounter.MAP_OUTPUT_BYTES));
    files = new MapFiles(task, sorting);
    filling = new SortBuffer(sorting, partitions);
    spare = followsFold ? filling : new SortBuffer(sorting, partitions);
    spiller = new TaskThread("Spills of " + task.getMapTask().getTaskID());
  }

  /** Takes a record of a Java mapper, on any thread. */
  public synchronized void collect(Object key, Object value, int partition)
      throws IOException, InterruptedException {
    if (partition < 0 || partition >= partitions) {
      throw new IOException("Illegal partition for " + key + " (" + partition + ")");
    }
    pulse.progress();
    outputBytes.increment(packer.put(partition, key, value));
    outputRecords.increment(1);
    if (packer.isFull()) {
      addPacked();
    }
  }

  /** Takes a block of records, each of which is its partition and then its frame. */
  public synchronized void add(byte[] records, int length)
      throws IOException, InterruptedException {
    if (failure != null || isClosed) {
      throw failure != null ? failure : new IOException("The task's output is closed");
    }
    try {
      for (int at = filling.add(records, 0, length);
          at < length;
          at += filling.add(records, at, length - at)) {
        if (filling.isEmpty()) {
          at += spillAlone(records, at, length);
        } else {
          swapBuffers();
        }
      }
      if (isHolding && files.hadoopWouldHaveSpilled()) {
        spillSpare();
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      failure = new IOException("Spill failed", e);
      throw e;
    }
  }

  private void addPacked() throws IOException, InterruptedException {
    try {
      add(packer.block.bytes(), packer.block.length());
    } finally {
      packer.block.recycle();
    }
  }

  private void swapBuffers() throws IOException, InterruptedException {
    if (isHolding) {
      spillSpare();
    }
    spiller.await();
    SortBuffer full = filling;
    filling = spare;
    spare = full;
    isHolding =
        spare != filling && !files.hadoopWouldHaveSpilled() && !(hasFilledOne && sorting.isKnown);
    hasFilledOne = true;
    if (isHolding) {
      spiller.start(full::settleOrder);
      spiller.await();
      spiller.start(() -> full.sortInRust(files.progress()));
    } else {
      spillSpare();
    }
    if (spare == filling) {
      spiller.await();
    }
  }

  private void spillSpare() throws IOException, InterruptedException {
    SortBuffer full = spare;
    boolean combines = files.hadoopWouldHaveSpilled();
    isHolding = false;
    spiller.await();
    spiller.start(() -> files.spill(full, combines));
  }

  /** Writes one record straight from its block, and returns its length. */
  private int spillAlone(byte[] records, int at, int end) throws IOException, InterruptedException {
    int partition = WritableComparator.readVInt(records, at);
    int start = at + WritableUtils.decodeVIntSize(records[at]);
    FrameReader frame = new FrameReader(records, start, end, null);
    frame.next();
    int length = (int) frame.frameLength();
    spiller.await();
    spiller.start(() -> files.spillAlone(partition, records, start, length));
    spiller.await();
    return start - at + length;
  }

  /** Writes the task's output and closes the sorter, even if that fails. It can be repeated. */
  public synchronized void finish() throws IOException, InterruptedException {
    if (isClosed) {
      return;
    }
    try {
      addPacked();
      spiller.await();
      if (!isHolding && spare != filling) {
        spare.close();
      }
      files.finish(isHolding ? Arrays.asList(spare, filling) : Collections.singletonList(filling));
    } finally {
      close();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    spiller.close();
    filling.close();
    spare.close();
    files.close();
    sorting.close();
  }
}
