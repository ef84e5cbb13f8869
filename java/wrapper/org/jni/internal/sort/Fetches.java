package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.IFileInputStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.task.reduce.ExceptionReporter;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.apache.hadoop.util.Progress;
import org.jni.internal.bridge.TaskThread;

/**
 * Keeps what Hadoop's fetchers bring, in the heap or on disk, within Hadoop's own limits. While
 * maps still run, one thread merges the heap's segments to disk and another merges the files.
 */
@InterfaceAudience.Private
public final class Fetches<K, V> implements MergeManager<K, V> {
  private final ShuffleConsumerPlugin.Context<K, V> context;
  private final RunStore store;
  private final long memoryLimit;
  private final long segmentLimit;
  private final long mergeThreshold;

  /** How much may stay in the heap while the reducer runs. */
  private final long keepLimit;

  private final AtomicInteger files = new AtomicInteger();
  private final List<Run> inMemory = new ArrayList<>();
  private final List<Run> onDisk = new ArrayList<>();

  /** The heap that is promised to fetches, or held by segments that are not yet on disk. */
  private long reserved;

  /** The part of that which is {@link #inMemory}. */
  private long unmerged;

  private boolean isFetching = true;

  /** A Rust reducer needs no heap of its own, so its input may stay there. */
  public Fetches(
      ShuffleConsumerPlugin.Context<K, V> context, Sorting sorting, boolean hasRustReducer)
      throws IOException {
    this.context = context;
    JobConf job = context.getJobConf();
    store =
        new RunStore(
            job, sorting, context.getCodec(), (Task.TaskReporter) context.getReporter(), 1);
    long heap =
        job.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory());
    memoryLimit = (long) (heap * job.getFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.7f));
    float segmentShare = job.getFloat(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0.25f);
    segmentLimit = Math.min((long) (memoryLimit * segmentShare), Integer.MAX_VALUE - 8);
    float mergeShare = Math.min(1, job.getFloat(MRJobConfig.SHUFFLE_MERGE_PERCENT, 0.66f));
    mergeThreshold = (long) (memoryLimit * mergeShare);
    float keptShare = job.getFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0);
    keepLimit = hasRustReducer ? mergeThreshold : (long) (memoryLimit * keptShare);
  }

  /** Fetches all of the task's input, and opens its last merge. */
  public Merge fetchAll() throws IOException, InterruptedException {
    if (context.getLocalMapFiles() != null) {
      takeLocalFiles();
    } else {
      fetchWhileMerging();
    }
    if (unmerged > keepLimit) {
      onDisk.add(store.merge(inMemory, this::nextFile));
      inMemory.clear();
    }
    store.mergeDown(onDisk, this::nextFile);
    List<Run> runs = new ArrayList<>(onDisk);
    runs.addAll(inMemory);
    inMemory.clear();
    Merge merge = store.open(runs, 0);
    store.progress.expect(store.rawSize(runs));
    // Hadoop tells nobody when a reducer fails. This way the files go with the merge's streams.
    store.delete(runs);
    return merge;
  }

  /** How far the last merge has come. */
  public Progress progress() {
    return store.progress.phase;
  }

  /** Deletes the files that a failure has left. */
  public void discard() throws IOException {
    store.close();
  }

  /** In local and uber mode the maps' files are on this disk, and need no fetch. */
  private void takeLocalFiles() throws IOException {
    for (MapOutputFile map : context.getLocalMapFiles().values()) {
      Path file = map.getOutputFile();
      SpillRecord all = new SpillRecord(file.suffix(".index"), context.getJobConf());
      SpillRecord ours = new SpillRecord(1);
      ours.putIndex(all.getIndex(context.getReduceId().getTaskID().getId()), 0);
      keep(new FileRun(store, file, ours), 0);
      context.getShuffledMapsCounter().increment(1);
      context.getReduceShuffleBytes().increment(ours.getIndex(0).partLength - store.padding);
    }
    context.getCopyPhase().complete();
    context.getStatus().setPhase(TaskStatus.Phase.SORT);
  }

  private void fetchWhileMerging() throws IOException, InterruptedException {
    Shuffle<K, V> fetchers =
        new Shuffle<K, V>() {
          @Override
          @SuppressWarnings("rawtypes") // Hadoop declares the parameter so.
          protected MergeManager<K, V> createMergeManager(ShuffleConsumerPlugin.Context unused) {
            return Fetches.this;
          }
        };
    fetchers.init(context);
    try (TaskThread heapMerger = new TaskThread("Heap merges of " + context.getReduceId());
        TaskThread fileMerger = new TaskThread("File merges of " + context.getReduceId())) {
      heapMerger.start(() -> keepMerging(this::mergeHeap, fetchers));
      fileMerger.start(() -> keepMerging(this::mergeFiles, fetchers));
      fetchers.run();
      heapMerger.await();
      fileMerger.await();
    }
  }

  private void keepMerging(TaskThread.Work merge, ExceptionReporter task)
      throws IOException, InterruptedException {
    try {
      while (isFetching()) {
        merge.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      task.reportException(e);
      throw e;
    }
  }

  private synchronized boolean isFetching() {
    return isFetching;
  }

  private void mergeHeap() throws IOException, InterruptedException {
    List<Run> runs;
    long size;
    synchronized (this) {
      if (!await(() -> !inMemory.isEmpty() && unmerged >= mergeThreshold)) {
        return;
      }
      runs = new ArrayList<>(inMemory);
      size = unmerged;
      inMemory.clear();
      unmerged = 0;
    }
    FileRun merged = store.merge(runs, this::nextFile);
    runs.clear();
    addFile(merged, size);
  }

  /** It waits for so many files that the last merge will still have its fill. */
  private void mergeFiles() throws IOException, InterruptedException {
    List<Run> runs;
    synchronized (this) {
      if (!await(() -> onDisk.size() >= 2 * store.fanIn - 1)) {
        return;
      }
      runs = RunStore.takeSmallest(onDisk, store.fanIn);
    }
    addFile(store.merge(runs, this::nextFile), 0);
  }

  /** False if the fetches end first. */
  private synchronized boolean await(BooleanSupplier condition) throws InterruptedException {
    while (isFetching && !condition.getAsBoolean()) {
      wait();
    }
    return isFetching;
  }

  private synchronized void addFile(Run file, long freedHeap) {
    onDisk.add(file);
    release(freedHeap);
  }

  private synchronized void release(long heap) {
    reserved -= heap;
    notifyAll();
  }

  private synchronized void keep(Run run, long heap) {
    (run instanceof HeapRun ? inMemory : onDisk).add(run);
    unmerged += heap;
    context.getMergedMapOutputsCounter().increment(1);
    notifyAll();
  }

  private Path nextFile(long size) throws IOException {
    TaskID task = context.getReduceId().getTaskID();
    return context
        .getMapOutputFile()
        .getInputFileForWrite(task, size)
        .suffix("." + files.getAndIncrement());
  }

  @Override
  public void waitForResource() throws InterruptedException {
    await(() -> reserved <= memoryLimit);
  }

  /** Null sends the fetcher to wait. Like Hadoop, this lets one segment exceed the limit. */
  @Override
  public MapOutput<K, V> reserve(TaskAttemptID map, long size, int fetcher) throws IOException {
    if (size > segmentLimit) {
      // Only the raw size is known here, where a full disk counts as this node's fault.
      return new Fetch(map, size, nextFile(size));
    }
    synchronized (this) {
      if (reserved > memoryLimit) {
        return null;
      }
      reserved += size;
    }
    return new Fetch(map, size, null);
  }

  /** Hadoop calls this after the last fetch. The merges under way finish, and no other starts. */
  @Override
  public synchronized RawKeyValueIterator close() {
    isFetching = false;
    notifyAll();
    return null;
  }

  private final class Fetch extends MapOutput<K, V> {
    /** Null for a fetch to the heap. */
    private final Path file;

    private final long heap;
    private Run run;

    Fetch(TaskAttemptID map, long size, Path file) {
      super(map, size, true);
      this.file = file;
      heap = file == null ? size : 0;
    }

    @Override
    public void shuffle(
        MapHost host,
        InputStream input,
        long storedLength,
        long rawLength,
        ShuffleClientMetrics metrics,
        Reporter reporter)
        throws IOException {
      if (file == null) {
        run = new HeapRun(store, input, storedLength, (int) rawLength);
      } else {
        run =
            store.writeStored(file, (partition, out) -> copy(input, storedLength, out, rawLength));
      }
      metrics.inputBytes(storedLength);
    }

    /** Damage shows here, where Hadoop can fetch again. */
    private long copy(InputStream input, long storedLength, OutputStream out, long rawLength)
        throws IOException {
      IFileInputStream checked = new IFileInputStream(input, storedLength, store.job);
      byte[] block = new byte[(int) Math.min(storedLength, 128 << 10)];
      for (int length; (length = checked.readWithChecksum(block, 0, block.length)) >= 0; ) {
        out.write(block, 0, length);
        store.progress.check();
      }
      return rawLength;
    }

    @Override
    public void commit() {
      keep(run, heap);
    }

    @Override
    public void abort() {
      release(heap);
      try {
        if (file != null) {
          store.delete(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String getDescription() {
      return file == null ? "MEMORY" : "DISK";
    }
  }
}
