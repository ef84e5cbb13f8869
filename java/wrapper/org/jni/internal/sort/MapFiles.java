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
    combiner = Combiner.of(task);
  }

  /** Sorts a buffer, writes it and empties it. */
  void spill(SortBuffer buffer) throws IOException {
    buffer.sort(store.progress);
    addSpill(
        store.write(
            nextFile(buffer.storedSize()),
            (partition, out) -> copy(buffer.open(partition), out, true)));
    buffer.delete();
  }

  /** Writes a frame that is too large for a buffer. Like Hadoop, it does not combine it. */
  void spillAlone(int target, byte[] frame, int start, int length) throws IOException {
    RunStore.Segments segments =
        (partition, out) -> {
          for (int at = 0;
              partition == target && at < length;
              at += Math.min(block.length, length - at)) {
            out.write(frame, start + at, Math.min(block.length, length - at));
          }
          return partition == target ? 1 : 0;
        };
    addSpill(store.write(nextFile(length), segments));
  }

  /** Writes the task's output, from the spills and the last buffer. */
  void finish(SortBuffer last) throws IOException {
    int spillCount = spillsOfHadoop(spills.size() + (last.isEmpty() ? 0 : 1));
    requireWithinLimit(spillCount);
    if (spills.isEmpty()) {
      last.sort(store.progress);
      writeOutput(last.storedSize(), (partition, out) -> copy(last.open(partition), out, true));
      return;
    }
    boolean combinesAgain = spillCount >= job.getInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 3);
    if (combiner != null && !combinesAgain && !last.isEmpty()) {
      // Only a spill would combine these records.
      spill(last);
    }
    last.sort(store.progress);
    store.mergeDown(spills, this::nextFile);
    long stored = RunStore.storedSize(spills);
    long raw = store.rawSize(spills);
    store.progress.expect(raw);
    spills.add(last);
    // The last buffer will compress as the spills did.
    writeOutput(
        stored + (long) (last.storedSize() * Math.min(1, (double) stored / raw)),
        (partition, out) -> copy(store.open(spills, partition), out, combinesAgain));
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
    requireWithinLimit(spillsOfHadoop(spills.size()));
  }

  /** The fewest spills that Hadoop's larger buffer would have made. Its settings count those. */
  private int spillsOfHadoop(int ours) {
    double bytes =
        reporter.getCounter(TaskCounter.MAP_OUTPUT_BYTES).getValue()
            + reporter.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue() * BOOKKEEPING_BYTES;
    long buffer = job.getLong(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
    return (int) Math.min(ours, Math.ceil(bytes / buffer));
  }

  private void requireWithinLimit(int spillCount) throws IOException {
    int limit = job.getInt(SPILL_LIMIT, -1);
    if (limit >= 0 && spillCount > limit) {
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
