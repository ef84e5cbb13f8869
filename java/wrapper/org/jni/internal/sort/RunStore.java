package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;
import org.jni.internal.bridge.Packer;

/** Writes and merges a task's files of sorted runs, and deletes those that are left at the end. */
final class RunStore implements Closeable {
  /** Picks a file, on a disk with room for so many bytes. */
  interface Namer {
    Path name(long storedSize) throws IOException;
  }

  /** Writes a segment as it is stored, but for encryption, and returns its raw length. */
  interface StoredSegments {
    long write(int partition, FSDataOutputStream out) throws IOException;
  }

  /** Writes a segment's frames, and returns their number. */
  interface Segments {
    long write(int partition, OutputStream out) throws IOException;
  }

  final JobConf job;
  final CompressionCodec codec;
  final FileSystem disk;
  final MergeProgress progress;

  /** What encryption adds to each length in an index. */
  final int padding;

  /** How many files are merged at once. */
  final int fanIn;

  private final Sorting sorting;
  private final int partitions;
  private final Counters.Counter spilledRecords;
  private final Set<Path> temporary = ConcurrentHashMap.newKeySet();

  RunStore(
      JobConf job,
      Sorting sorting,
      CompressionCodec codec,
      Task.TaskReporter reporter,
      int partitions)
      throws IOException {
    this.job = job;
    this.sorting = sorting;
    this.codec = codec;
    this.partitions = partitions;
    disk = FileSystem.getLocal(job).getRaw();
    progress = new MergeProgress(reporter);
    padding = CryptoUtils.cryptoPadding(job);
    fanIn = Math.max(2, job.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR));
    spilledRecords = reporter.getCounter(TaskCounter.SPILLED_RECORDS);
  }

  static long storedSize(List<? extends Run> runs) {
    return runs.stream().mapToLong(Run::storedSize).sum();
  }

  /** The streams below would otherwise copy a huge record whole, outside the heap. */
  static void writeInPieces(byte[] bytes, int start, int length, OutputStream out)
      throws IOException {
    for (long at = 0; at < length; at += Packer.BLOCK_BYTES) {
      out.write(bytes, start + (int) at, (int) Math.min(Packer.BLOCK_BYTES, length - at));
    }
  }

  long rawSize(List<? extends Run> runs) {
    return IntStream.range(0, partitions)
        .mapToLong(partition -> runs.stream().mapToLong(run -> run.size(partition)).sum())
        .sum();
  }

  FileRun write(Path path, Segments segments) throws IOException {
    return writeStored(
        path,
        (partition, out) -> {
          IFile.Writer<?, ?> writer = new IFile.Writer<>(job, out, null, null, codec, null);
          FSDataOutputStream frames = (FSDataOutputStream) writer.getOutputStream();
          long records = segments.write(partition, frames);
          writer.updateCountersForExternalAppend(frames.getPos());
          writer.close();
          synchronized (spilledRecords) {
            spilledRecords.increment(records);
          }
          return writer.getRawLength();
        });
  }

  FileRun writeStored(Path path, StoredSegments segments) throws IOException {
    SpillRecord index = new SpillRecord(partitions);
    temporary.add(path);
    try (FSDataOutputStream file = disk.create(path, true, 64 << 10)) {
      for (int partition = 0; partition < partitions; partition++) {
        long start = file.getPos();
        FSDataOutputStream out =
            IntermediateEncryptedStream.wrapIfNecessary(job, file, false, path);
        long rawLength = segments.write(partition, out);
        if (out != file) {
          out.close();
        }
        index.putIndex(
            new IndexRecord(start, rawLength + padding, file.getPos() - start), partition);
        progress.check();
      }
    }
    return new FileRun(this, path, index);
  }

  Merge open(List<? extends Run> runs, int partition) throws IOException {
    return new Merge(sorting, runs, partition);
  }

  /** Merges runs into one file, and deletes them. */
  FileRun merge(List<? extends Run> runs, Namer namer) throws IOException {
    byte[] block = new byte[Packer.BLOCK_BYTES];
    FileRun merged =
        write(
            namer.name(storedSize(runs)),
            (partition, out) -> {
              try (Merge frames = open(runs, partition)) {
                return frames.copyTo(out, block, progress);
              }
            });
    delete(runs);
    return merged;
  }

  /** Merges the smallest files until the rest can be merged at once. */
  void mergeDown(List<Run> files, Namer namer) throws IOException {
    while (files.size() > fanIn) {
      // A short first pass lets every later pass be full.
      files.add(merge(takeSmallest(files, 2 + (files.size() - 2) % (fanIn - 1)), namer));
    }
  }

  static List<Run> takeSmallest(List<Run> runs, int count) {
    runs.sort(Comparator.comparingLong(Run::storedSize));
    List<Run> smallest = new ArrayList<>(runs.subList(0, count));
    runs.subList(0, count).clear();
    return smallest;
  }

  /** The file outlives the task. */
  void keep(Path path) {
    temporary.remove(path);
  }

  void delete(List<? extends Run> runs) throws IOException {
    for (Run run : runs) {
      run.delete();
    }
  }

  /** Only a file that was written here is deleted. */
  void delete(Path path) throws IOException {
    if (temporary.remove(path)) {
      disk.delete(path, false);
    }
  }

  @Override
  public void close() throws IOException {
    for (Path path : temporary) {
      delete(path);
    }
  }
}
