package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.Packer;

/** A map task's spills, and the output that reducers fetch. One thread uses it at a time. */
final class MapFiles implements Closeable {
  private static final String SPILL_LIMIT = "mapreduce.task.spill.files.count.limit";

  /** What Hadoop's own buffer keeps for each record, beside its key and value. */
  private static final int BOOKKEEPING_BYTES = 16;

  /** The NodeManager reads the output as a member of the group. */
  private static final FsPermission SERVABLE = new FsPermission((short) 0640);

  private final JobConf job;
  private final Task.TaskReporter reporter;
  private final MapOutputFile names;
  private final RunStore store;

  /** Null if the job has none. */
  private final Combiner combiner;

  private final List<Run> spills = new ArrayList<>();
  private final byte[] block = new byte[Packer.BLOCK_BYTES];
  private final Counter outputBytes;
  private final Counter outputRecords;

  /** The size of Hadoop's own buffer, and how much of it starts a spill. */
  private final long bufferBytes;

  private final long spillBytes;
  private boolean isAllCombined = true;
  private int files;

  MapFiles(MapOutputCollector.Context task, Sorting sorting)
      throws IOException, ClassNotFoundException {
    job = task.getJobConf();
    reporter = task.getReporter();
    names = task.getMapTask().getMapOutputFile();
    CompressionCodec codec =
        job.getCompressMapOutput()
            ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
            : null;
    store = new RunStore(job, sorting, codec, reporter, job.getNumReduceTasks());
    combiner = Combiner.of(task, sorting);
    outputBytes = reporter.getCounter(TaskCounter.MAP_OUTPUT_BYTES);
    outputRecords = reporter.getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
    bufferBytes = job.getLong(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
    spillBytes = (long) (bufferBytes * job.getFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.8f));
  }

  MergeProgress progress() {
    return store.progress;
  }

  /** Whether Hadoop's own buffer would have begun to spill by now. Any thread may ask. */
  boolean hadoopWouldHaveSpilled() {
    return bytesInHadoop() >= spillBytes;
  }

  /** Sorts a buffer, writes it and empties it. */
  void spill(SortBuffer buffer, boolean combines) throws IOException {
    buffer.sort(store.progress);
    isAllCombined &= combines;
    addSpill(
        store.write(
            nextFile(buffer.storedSize()),
            (partition, out) -> copy(buffer.open(partition), out, combines)));
    buffer.delete();
  }

  /** Writes a frame that is too large for a buffer. */
  void spillAlone(int target, byte[] frame, int start, int length) throws IOException {
    // Hadoop would have combined one that fits its own buffer, so the last merge must.
    isAllCombined &= length > bufferBytes;
    RunStore.Segments segments =
        (partition, out) -> {
          if (partition != target) {
            return 0;
          }
          RunStore.writeInPieces(frame, start, length, out);
          return 1;
        };
    addSpill(store.write(nextFile(length), segments));
  }

  /** Writes the task's output, from the spills and the last buffers. */
  void finish(List<SortBuffer> buffers) throws IOException {
    int ours = spills.size() + (int) buffers.stream().filter(buffer -> !buffer.isEmpty()).count();
    requireWithinLimit(ours);
    int combineSpills = job.getInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 3);
    boolean combines =
        spills.isEmpty() || !isAllCombined || spillsOfHadoop(ours, spillBytes) >= combineSpills;
    for (SortBuffer buffer : buffers) {
      if (combiner != null && !combines && !buffer.isEmpty()) {
        // Only a spill would combine these records.
        spill(buffer, true);
      }
      buffer.sort(store.progress);
    }
    store.mergeDown(spills, this::nextFile);
    long stored = RunStore.storedSize(spills);
    long raw = store.rawSize(spills);
    // The buffers will compress as the spills did.
    long size =
        stored + (long) (RunStore.storedSize(buffers) * (stored < raw ? (double) stored / raw : 1));
    store.progress.expect(raw);
    spills.addAll(buffers);
    writeOutput(
        size,
        (partition, out) ->
            copy(
                spills.size() == 1 ? buffers.get(0).open(partition) : store.open(spills, partition),
                out,
                combines));
  }

  private long copy(CountedFrames source, OutputStream out, boolean combines) throws IOException {
    try (CountedFrames frames = source) {
      return combines && combiner != null
          ? combiner.combine(frames, out)
          : frames.copyTo(out, block, store.progress);
    }
  }

  private Path nextFile(long size) throws IOException {
    return names.getSpillFileForWrite(files++, size);
  }

  private void addSpill(Run spill) throws IOException {
    spills.add(spill);
    requireWithinLimit(spills.size());
  }

  private long bytesInHadoop() {
    return outputBytes.getValue() + outputRecords.getValue() * BOOKKEEPING_BYTES;
  }

  /** How many spills of this size Hadoop would have made. Its settings count those, not ours. */
  private int spillsOfHadoop(int ours, long size) {
    return (int) Math.min(ours, Math.ceil((double) bytesInHadoop() / size));
  }

  private void requireWithinLimit(int ours) throws IOException {
    int limit = job.getInt(SPILL_LIMIT, -1);
    if (limit >= 0 && spillsOfHadoop(ours, bufferBytes) > limit) {
      throw new IOException("The task has spilled more than " + limit + " times: " + SPILL_LIMIT);
    }
  }

  private void writeOutput(long size, RunStore.Segments segments) throws IOException {
    FileRun output = store.write(names.getOutputFileForWrite(size), segments);
    // Local mode looks for the index on the same disk.
    Path index = output.path.suffix(".index");
    IntermediateEncryptedStream.addSpillIndexFile(index, job);
    output.index.writeToFile(index, job);
    if (!SERVABLE.equals(SERVABLE.applyUMask(FsPermission.getUMask(job)))) {
      store.disk.setPermission(output.path, SERVABLE);
      store.disk.setPermission(index, SERVABLE);
    }
    store.keep(output.path);
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, output.storedSize());
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
