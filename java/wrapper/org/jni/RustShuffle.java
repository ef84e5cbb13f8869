package org.jni;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jni.sort.Blocks;
import org.jni.sort.Fetches;
import org.jni.sort.ReduceFiles;
import org.jni.sort.RunFiles;
import org.jni.sort.SortedRecords;
import org.jni.task.Handoff;
import org.jni.task.MemoryBudget;
import org.jni.task.Routes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Merges a reduce task's input in Rust, after Hadoop has fetched it. Any job can use it, with
 * {@code -Dmapreduce.job.reduce.shuffle.consumer.plugin.class=org.jni.RustShuffle}. Where it cannot
 * give Hadoop's result, or has no library, it hands the task to Hadoop's shuffle and logs why.
 */
public final class RustShuffle<K, V> implements ShuffleConsumerPlugin<K, V>, Closeable {
  static final Handoff<RustShuffle<?, ?>> OF_TASK = new Handoff<>();

  private static final Logger LOG = LoggerFactory.getLogger(RustShuffle.class);

  private Context<K, V> context;
  private Storage storage;
  private Handle merged;

  /** Hadoop calls this. */
  public RustShuffle() {}

  @Override
  public void init(Context<K, V> context) {
    this.context = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    JobConf job = context.getJobConf();
    String obstacle;
    try {
      obstacle = Routes.obstacleToSorting(job);
      if (obstacle == null) {
        NativeLibrary.load(job);
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      obstacle = e.toString();
    }
    if (obstacle != null) {
      LOG.warn("RustShuffle leaves this task to Hadoop's shuffle: {}", obstacle);
      return run(new Shuffle<>());
    }

    context.getReporter().incrCounter(Routes.COUNTERS, "NATIVE_MERGE_TASKS", 1);
    boolean hasRustReducer = job.getUseNewReducer() && JobCheck.hasRustReducer(job);
    ReduceFiles files = new ReduceFiles(context);
    storage = new Storage(files);
    try {
      Fetches<K, V> fetches = new Fetches<>(context, files, this::mergeToDisk, hasRustReducer);
      if (context.getLocalMapFiles() == null) {
        run(fetching(fetches));
      } else {
        fetches.takeLocalFiles();
      }
      merged = merge(fetches.onDisk(), fetches.inMemory());
      files.startLastMerge();
      if (hasRustReducer
          && !RustReducer.needsJavaGrouping(job, JobCheck.job(job, RustReducer.JOB))) {
        OF_TASK.offer(context.getReduceId(), this);
        return new SortedRecords(Blocks.NONE, files.phase());
      }
      return new SortedRecords(Storage.blocks(merged), files.phase());
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private RawKeyValueIterator run(Shuffle<K, V> shuffle) throws IOException, InterruptedException {
    shuffle.init(context);
    return shuffle.run();
  }

  /** Hadoop's fetchers and retries, with our keeping of what they fetch. */
  private Shuffle<K, V> fetching(Fetches<K, V> fetches) {
    return new Shuffle<K, V>() {
      @Override
      @SuppressWarnings("rawtypes") // Hadoop declares the parameter so.
      protected MergeManager<K, V> createMergeManager(ShuffleConsumerPlugin.Context unused) {
        return fetches;
      }
    };
  }

  private Handle merge(int[] onDisk, int[] inMemory) throws IOException {
    JobConf job = context.getJobConf();
    String keyClass = job.getMapOutputKeyClass().getName();
    long budget = MemoryBudget.bytes(job, TaskType.REDUCE);
    return Handle.own(
        "RustShuffle",
        JNITest.openMerge(storage, keyClass, onDisk, inMemory, budget, Storage.fanIn(job)));
  }

  private int mergeToDisk(int[] inMemory, long size) throws IOException {
    try (Handle records = merge(new int[0], inMemory)) {
      int run = storage.files.create(RunFiles.Purpose.MERGE, size);
      storage.files.writeSegment(run, Storage.blocks(records), false);
      return run;
    }
  }

  /** The task's input, for its Rust reducer. */
  Handle merged() {
    return merged;
  }

  @Override
  public void close() {
    try {
      if (merged != null) {
        merged.close();
      }
      if (storage != null) {
        storage.files.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
