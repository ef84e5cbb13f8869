package org.jni.sort;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;

/** Keeps what Hadoop's fetchers bring, in the heap or on disk, within Hadoop's own limits. */
public final class Fetches<K, V> implements MergeManager<K, V> {
  /** Merges runs from the heap into one on disk. */
  public interface Merger {
    int mergeToDisk(int[] inMemory, long size) throws IOException;
  }

  private final ShuffleConsumerPlugin.Context<K, V> context;
  private final ReduceFiles files;
  private final Merger merger;
  private final long memoryLimit;
  private final long segmentLimit;
  private final long mergeThreshold;

  /** How much may stay in the heap while the reducer runs. */
  private final long keepLimit;

  private final List<Integer> inMemory = new ArrayList<>();
  private final List<Integer> onDisk = new ArrayList<>();

  /** The heap that is promised to fetches, finished or not. */
  private long reserved;

  private long fetchedToMemory;

  /** Merges that have taken records from the heap, and not yet put them on disk. */
  private int unfinishedMerges;

  /** A Rust reducer needs no heap of its own, so its input may stay there. */
  public Fetches(
      ShuffleConsumerPlugin.Context<K, V> context,
      ReduceFiles files,
      Merger merger,
      boolean hasRustReducer) {
    this.context = context;
    this.files = files;
    this.merger = merger;
    JobConf job = context.getJobConf();
    long heap =
        job.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory());
    memoryLimit = (long) (heap * job.getFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.7f));
    float segmentShare = job.getFloat(MRJobConfig.SHUFFLE_MEMORY_LIMIT_PERCENT, 0.25f);
    segmentLimit = Math.min((long) (memoryLimit * segmentShare), Integer.MAX_VALUE - 8);
    mergeThreshold = (long) (memoryLimit * job.getFloat(MRJobConfig.SHUFFLE_MERGE_PERCENT, 0.66f));
    float keptShare = job.getFloat(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0);
    keepLimit = hasRustReducer ? mergeThreshold : (long) (memoryLimit * keptShare);
  }

  /** In local and uber mode the maps' files are on this disk, and need no fetch. */
  public void takeLocalFiles() throws IOException {
    for (MapOutputFile map : context.getLocalMapFiles().values()) {
      Path file = map.getOutputFile();
      SpillRecord index = new SpillRecord(file.suffix(".index"), context.getJobConf());
      IndexRecord segment = index.getIndex(context.getReduceId().getTaskID().getId());
      keep(files.refer(file, segment), false);
      context.getShuffledMapsCounter().increment(1);
      context.getReduceShuffleBytes().increment(segment.partLength - files.padding);
    }
    context.getCopyPhase().complete();
  }

  public synchronized int[] onDisk() {
    return onDisk.stream().mapToInt(Integer::intValue).toArray();
  }

  public synchronized int[] inMemory() {
    return inMemory.stream().mapToInt(Integer::intValue).toArray();
  }

  private synchronized void keep(int run, boolean isInMemory) {
    (isInMemory ? inMemory : onDisk).add(run);
    fetchedToMemory += isInMemory ? files.size(run) : 0;
    files.countInput(run);
    context.getMergedMapOutputsCounter().increment(1);
  }

  @Override
  public void waitForResource() {}

  /**
   * Merges happen here, while a fetch is still to come, because Hadoop interrupts its fetchers
   * after the last one. A fetch that finds no room in the heap goes to disk.
   */
  @Override
  public MapOutput<K, V> reserve(TaskAttemptID map, long size, int fetcher) throws IOException {
    emptyMemoryAbove(mergeThreshold);
    synchronized (this) {
      if (size <= segmentLimit && reserved + size <= memoryLimit) {
        reserved += size;
        return new Fetch(map, size, -1);
      }
    }
    return new Fetch(map, size, files.create(RunFiles.Purpose.SPILL, size));
  }

  /** The last merge is RustShuffle's, so this returns no records. */
  @Override
  public RawKeyValueIterator close() throws IOException {
    emptyMemoryAbove(keepLimit);
    synchronized (this) {
      // The shuffle can end under a merge, when another fetcher brings a re-run of the awaited map.
      if (unfinishedMerges > 0) {
        throw new IOException("The shuffle ended while fetched records were being merged");
      }
    }
    return null;
  }

  private void emptyMemoryAbove(long limit) throws IOException {
    int[] runs;
    long size;
    synchronized (this) {
      if (fetchedToMemory <= limit) {
        return;
      }
      runs = inMemory();
      size = fetchedToMemory;
      inMemory.clear();
      fetchedToMemory = 0;
      unfinishedMerges++;
    }
    int merged = merger.mergeToDisk(runs, size);
    synchronized (this) {
      onDisk.add(merged);
      reserved -= size;
      unfinishedMerges--;
    }
  }

  private final class Fetch extends MapOutput<K, V> {
    private final boolean isInMemory;
    private int run;

    /** A fetch to memory has a negative {@code run} until it has its bytes. */
    Fetch(TaskAttemptID map, long size, int run) {
      super(map, size, true);
      this.run = run;
      isInMemory = run < 0;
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
      if (isInMemory) {
        run = files.fetchToMemory(input, storedLength, (int) rawLength);
      } else {
        files.fetchToDisk(run, input, storedLength, rawLength);
      }
      metrics.inputBytes(storedLength);
    }

    @Override
    public void commit() {
      keep(run, isInMemory);
    }

    @Override
    public void abort() {
      synchronized (Fetches.this) {
        reserved -= isInMemory ? getSize() : 0;
      }
      try {
        if (run >= 0) {
          files.remove(run);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String getDescription() {
      return isInMemory ? "MEMORY" : "DISK";
    }
  }
}
