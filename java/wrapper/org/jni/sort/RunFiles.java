package org.jni.sort;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;
import org.apache.hadoop.util.Progress;
import org.jni.io.BlockSink;
import org.jni.task.TaskProgress;

/** A task's sorted runs, kept in Hadoop's own format, codec and encryption. */
public abstract class RunFiles implements Closeable {
  /** Why a run is written. The order is that of Rust's {@code Purpose}. */
  public enum Purpose {
    SPILL,
    MERGE,
    OUTPUT
  }

  final JobConf job;
  final CompressionCodec codec;
  final FileSystem disk;
  final Task.TaskReporter reporter;

  /** What encryption adds to each length in an index. */
  final int padding;

  private final int partitions;
  private final Map<Integer, Run> runs = new ConcurrentHashMap<>();
  private final AtomicInteger nextId = new AtomicInteger();
  private final Progress phase = new Progress();
  private long lastMergeBytes;
  private long mergedBytes;

  RunFiles(JobConf job, CompressionCodec codec, Task.TaskReporter reporter, int partitions)
      throws IOException {
    this.job = job;
    this.codec = codec;
    this.reporter = reporter;
    this.partitions = partitions;
    disk = FileSystem.getLocal(job).getRaw();
    padding = CryptoUtils.cryptoPadding(job);
  }

  /** Picks a file, on a disk with room for {@code size} bytes. */
  abstract Path pathFor(Purpose purpose, int id, long size) throws IOException;

  /** Writes the records of a segment, through the job's combiner. */
  abstract void combine(Blocks records, Segment segment) throws IOException;

  /** Called once a run has all its segments. */
  abstract void finished(Run run) throws IOException;

  public final int create(Purpose purpose, long size) throws IOException {
    int id = nextId.getAndIncrement();
    Run run = new Run(purpose, pathFor(purpose, id, size), partitions);
    runs.put(id, run);
    run.out = disk.create(run.path, true, 64 << 10);
    return id;
  }

  final int add(Run run) {
    int id = nextId.getAndIncrement();
    runs.put(id, run);
    return id;
  }

  public final void writeSegment(int id, Blocks records, boolean combine) throws IOException {
    append(id, out -> writeRecords(out, records, combine));
  }

  /** Writes a segment's bytes to a stream that encrypts them, and returns their raw length. */
  interface Contents {
    long writeTo(FSDataOutputStream out) throws IOException;
  }

  /** Adds the next segment to a run. */
  final void append(int id, Contents contents) throws IOException {
    Run run = runs.get(id);
    long start = run.out.getPos();
    FSDataOutputStream out =
        IntermediateEncryptedStream.wrapIfNecessary(job, run.out, false, run.path);
    long rawLength = contents.writeTo(out);
    if (out != run.out) {
      out.close();
    }
    run.add(new IndexRecord(start, rawLength + padding, run.out.getPos() - start));
    if (run.segments == partitions) {
      run.out.close();
      run.out = null;
      finished(run);
    }
    progress(0);
  }

  /** Takes the records of a segment, in blocks of whole frames. */
  interface Segment {
    void write(byte[] frames, int length, int records) throws IOException;
  }

  private long writeRecords(FSDataOutputStream out, Blocks records, boolean combine)
      throws IOException {
    Counters.Counter spilled = reporter.getCounter(TaskCounter.SPILLED_RECORDS);
    IFile.Writer<?, ?> writer = new IFile.Writer<>(job, out, null, null, codec, spilled);
    Segment segment =
        (frames, length, count) -> {
          writer.getOutputStream().write(frames, 0, length);
          // The writer counts the block as one record.
          writer.updateCountersForExternalAppend(length);
          spilled.increment(count - 1);
        };
    if (combine) {
      combine(records, segment);
    } else {
      BlockSink copier =
          new BlockSink() {
            @Override
            public void accept(int length, int count) throws IOException {
              segment.write(bytes(), length, count);
            }
          };
      while (records.next(copier)) {
        progress(0);
      }
    }
    writer.close();
    return writer.getRawLength();
  }

  public final InputStream open(int id, int partition) throws IOException {
    Run run = runs.get(id);
    if (run.memory != null) {
      return new ByteArrayInputStream(run.memory) {
        @Override
        public synchronized int read(byte[] target, int offset, int wanted) {
          int length = super.read(target, offset, wanted);
          advance(Math.max(length, 0));
          return length;
        }
      };
    }
    IndexRecord segment = run.index.getIndex(partition);
    FSDataInputStream file = disk.open(run.path);
    try {
      file.seek(segment.startOffset);
      InputStream stored = IntermediateEncryptedStream.wrapIfNecessary(job, file, run.path);
      return new SegmentStream(
          this, stored, segment.partLength - padding, segment.rawLength - padding, stored);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  public final long size(int id) {
    return runs.get(id).size;
  }

  public final void remove(int id) throws IOException {
    Run run = runs.remove(id);
    IOUtils.closeStream(run.out);
    if (run.isTemporary) {
      disk.delete(run.path, false);
    }
  }

  /** From here on, the task's phase is as far as the runs have been read. */
  final void expect(long bytes) {
    mergedBytes = 0;
    lastMergeBytes = bytes;
  }

  /** Starts to report how much of the task's input has been merged. */
  public void startLastMerge() {
    expect(runs.values().stream().mapToLong(run -> run.size).sum());
  }

  public final Progress phase() {
    return phase;
  }

  /** Says that the task is alive, and has read {@code bytes} more. */
  public final void progress(int bytes) throws IOException {
    TaskProgress.checkNotKilled();
    advance(bytes);
  }

  private void advance(int bytes) {
    if (lastMergeBytes == 0) {
      reporter.progress();
      return;
    }
    mergedBytes += bytes;
    phase.set(Math.min(1, (float) mergedBytes / lastMergeBytes));
    reporter.setProgress(phase.getProgress());
  }

  /** Deletes every file but a finished output. */
  @Override
  public final void close() throws IOException {
    for (int id : runs.keySet()) {
      remove(id);
    }
  }
}
