package org.jni.sort;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.IFileInputStream;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskID;

/** A reduce task's input: one segment from each map, and merges of them. */
public final class ReduceFiles extends RunFiles {
  private final MapOutputFile names;
  private final TaskID task;
  private final AtomicLong inputBytes = new AtomicLong();

  public ReduceFiles(ShuffleConsumerPlugin.Context<?, ?> context) throws IOException {
    super(context.getJobConf(), context.getCodec(), (Task.TaskReporter) context.getReporter(), 1);
    names = context.getMapOutputFile();
    task = context.getReduceId().getTaskID();
  }

  /** Takes a segment of a file on this machine, which stays where it is. */
  int refer(Path file, IndexRecord segment) {
    Run run = new Run(Purpose.OUTPUT, file, 1);
    run.isTemporary = false;
    run.add(segment);
    return add(run);
  }

  /** Fetches a segment into the heap, without its compression. */
  int fetchToMemory(InputStream stored, long storedLength, int rawLength) throws IOException {
    byte[] frames = new byte[rawLength];
    try (InputStream in = new SegmentStream(this, stored, storedLength, rawLength, () -> {})) {
      IOUtils.readFully(in, frames, 0, rawLength);
    }
    return add(new Run(frames));
  }

  /** Fetches a segment into a new run. Damage shows here, where Hadoop can fetch again. */
  void fetchToDisk(int run, InputStream stored, long storedLength, long rawLength)
      throws IOException {
    IFileInputStream checked = new IFileInputStream(stored, storedLength, job);
    byte[] block = new byte[(int) Math.min(storedLength, 128 << 10)];
    append(
        run,
        out -> {
          for (int length; (length = checked.readWithChecksum(block, 0, block.length)) >= 0; ) {
            out.write(block, 0, length);
            progress(0);
          }
          return rawLength;
        });
  }

  /** Notes that a run is part of the task's input. */
  void countInput(int run) {
    inputBytes.addAndGet(size(run));
  }

  @Override
  public void startLastMerge() {
    expect(inputBytes.get());
  }

  @Override
  Path pathFor(Purpose purpose, int id, long size) throws IOException {
    return names.getInputFileForWrite(task, size).suffix("." + id);
  }

  @Override
  void combine(Blocks records, Segment segment) {
    throw new UnsupportedOperationException("The reduce side does not combine");
  }

  @Override
  void finished(Run run) {}
}
