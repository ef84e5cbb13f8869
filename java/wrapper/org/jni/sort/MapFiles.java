package org.jni.sort;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;
import org.apache.hadoop.util.ReflectionUtils;

/** A map task's spills, and the output that reducers fetch. */
public final class MapFiles extends RunFiles {
  private static final String SPILL_LIMIT = "mapreduce.task.spill.files.count.limit";

  /** The NodeManager reads the output as a member of the group. */
  private static final FsPermission SERVABLE = new FsPermission((short) 0640);

  private final MapOutputFile names;
  private final Task.CombinerRunner<Object, Object> combiner;
  private final CombinerOutput combined;
  private int spills;

  public MapFiles(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    super(
        context.getJobConf(),
        codec(context.getJobConf()),
        context.getReporter(),
        context.getJobConf().getNumReduceTasks());
    names = context.getMapTask().getMapOutputFile();
    combiner =
        Task.CombinerRunner.create(
            job,
            context.getMapTask().getTaskID(),
            reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS),
            reporter,
            null);
    combined = new CombinerOutput(job, reporter);
  }

  private static CompressionCodec codec(JobConf job) {
    return job.getCompressMapOutput()
        ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
        : null;
  }

  public boolean hasCombiner() {
    return combiner != null;
  }

  @Override
  Path pathFor(Purpose purpose, int id, long size) throws IOException {
    int limit = job.getInt(SPILL_LIMIT, -1);
    if (purpose == Purpose.SPILL && ++spills > limit && limit >= 0) {
      throw new IOException("The task has spilled more than " + limit + " times: " + SPILL_LIMIT);
    }
    return purpose == Purpose.OUTPUT
        ? names.getOutputFileForWrite(size)
        : names.getSpillFileForWrite(id, size);
  }

  @Override
  void combine(Blocks records, Segment segment) throws IOException {
    SortedRecords sorted = new SortedRecords(records, phase());
    try {
      if (sorted.hasNext()) {
        combined.writeTo(segment);
        combiner.combine(sorted, combined);
        combined.flush();
      }
    } catch (ClassNotFoundException | InterruptedException e) {
      throw new IOException(e);
    }
  }

  @Override
  void finished(Run run) throws IOException {
    if (run.purpose != Purpose.OUTPUT) {
      return;
    }
    // Local mode looks for the index on the same disk.
    Path index = run.path.suffix(".index");
    IntermediateEncryptedStream.addSpillIndexFile(index, job);
    run.index.writeToFile(index, job);
    if (!SERVABLE.equals(SERVABLE.applyUMask(FsPermission.getUMask(job)))) {
      disk.setPermission(run.path, SERVABLE);
      disk.setPermission(index, SERVABLE);
    }
    run.isTemporary = false;
    long length = disk.getFileStatus(run.path).getLen();
    reporter.incrCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, length);
  }
}
