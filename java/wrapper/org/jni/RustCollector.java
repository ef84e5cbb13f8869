package org.jni;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.io.Packer;
import org.jni.sort.MapFiles;
import org.jni.task.Handoff;
import org.jni.task.MemoryBudget;
import org.jni.task.Routes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sorts, spills and merges a map task's output in Rust. Any job can use it, with {@code
 * -Dmapreduce.job.map.output.collector.class=org.jni.RustCollector}. Where it cannot give Hadoop's
 * result, or has no library, it hands the task to Hadoop's buffer and logs why.
 */
public final class RustCollector<K, V> implements MapOutputCollector<K, V> {
  static final Handoff<RustCollector<?, ?>> OF_TASK = new Handoff<>();

  private static final Logger LOG = LoggerFactory.getLogger(RustCollector.class);

  private final Packer batch = Packer.inHeap();
  private Context context;
  private Class<?> keyClass;
  private Class<?> valueClass;
  private int partitions;
  private Storage storage;
  private Handle sorter;
  private boolean isClosed;
  private long batchRecords;
  private long batchBytes;

  /** Why a batch was lost. A mapper can catch that exception, so it is thrown again at the end. */
  private IOException failure;

  /** Hadoop's buffer, if it has the task. */
  private MapOutputCollector<K, V> stock;

  /** Hadoop calls this. */
  public RustCollector() {}

  @Override
  public void init(Context context) throws IOException, ClassNotFoundException {
    this.context = context;
    String obstacle;
    try {
      obstacle = Routes.obstacleToSorting(context.getJobConf());
      if (obstacle == null) {
        openSorter(context.getJobConf());
        return;
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      obstacle = e.toString();
    }
    LOG.warn("RustCollector leaves this task to Hadoop's buffer: {}", obstacle);
    stock = new MapTask.MapOutputBuffer<>();
    stock.init(context);
  }

  private void openSorter(JobConf job) throws IOException, ClassNotFoundException {
    NativeLibrary.load(job);
    keyClass = job.getMapOutputKeyClass();
    valueClass = job.getMapOutputValueClass();
    partitions = job.getNumReduceTasks();
    MapFiles files = new MapFiles(context);
    storage = new Storage(files);
    int combineSpills = Math.max(0, job.getInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 3));
    long address =
        JNITest.openSorter(
            storage,
            keyClass.getName(),
            partitions,
            MemoryBudget.bytes(job, TaskType.MAP),
            Storage.fanIn(job),
            files.hasCombiner() ? combineSpills : -1);
    sorter = Handle.own("RustCollector", address);
    count(TaskCounter.MAP_OUTPUT_RECORDS, 0);
    count(TaskCounter.MAP_OUTPUT_BYTES, 0);
    context.getReporter().incrCounter(Routes.COUNTERS, "NATIVE_SORT_TASKS", 1);
    OF_TASK.offer(context.getMapTask().getTaskID(), this);
  }

  Handle sorter() {
    return sorter;
  }

  @Override
  public void collect(K key, V value, int partition) throws IOException, InterruptedException {
    if (stock != null) {
      stock.collect(key, value, partition);
      return;
    }
    if (key.getClass() != keyClass || value.getClass() != valueClass) {
      throw key.getClass() != keyClass
          ? mismatch("key", keyClass, key)
          : mismatch("value", valueClass, value);
    }
    if (partition < 0 || partition >= partitions) {
      throw new IOException("Illegal partition for " + key + " (" + partition + ")");
    }
    // As with Hadoop's buffer, a slow mapper stays alive by emitting.
    context.getReporter().progress();
    // Streaming and Pipes collect on a thread of their own.
    synchronized (this) {
      batchBytes += batch.putFrame(partition, (Writable) key, (Writable) value);
      batchRecords++;
      if (batch.length() >= Packer.BLOCK_BYTES) {
        sendBatch();
      }
    }
  }

  private static IOException mismatch(String part, Class<?> expected, Object received) {
    return new IOException(
        String.format(
            "Type mismatch in %s from map: expected %s, received %s",
            part, expected.getName(), received.getClass().getName()));
  }

  private void sendBatch() throws IOException, InterruptedException {
    int length = batch.length();
    batch.clear();
    if (failure != null) {
      throw failure;
    }
    long address = sorter.enter();
    try {
      JNITest.sort(address, batch.bytes(), length);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      failure = new IOException("Spill failed", e);
      throw e;
    } finally {
      sorter.exit();
    }
    count(TaskCounter.MAP_OUTPUT_RECORDS, batchRecords);
    count(TaskCounter.MAP_OUTPUT_BYTES, batchBytes);
    batchRecords = 0;
    batchBytes = 0;
  }

  /** This also counts as progress. */
  private void count(TaskCounter counter, long amount) {
    context.getReporter().incrCounter(counter, amount);
  }

  @Override
  public synchronized void flush()
      throws IOException, InterruptedException, ClassNotFoundException {
    if (stock != null) {
      stock.flush();
    } else if (!isClosed) {
      try {
        sendBatch();
        storage.files.startLastMerge();
        long address = sorter.enter();
        try {
          JNITest.finishSort(address);
        } finally {
          sorter.exit();
        }
        context.getMapTask().getSortPhase().complete();
      } finally {
        // After a failed flush, Hadoop may never call close.
        close();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException, InterruptedException {
    if (stock != null) {
      stock.close();
    } else if (!isClosed) {
      isClosed = true;
      sorter.close();
      storage.files.close();
    }
  }
}
