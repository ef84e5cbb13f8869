package org.jni.sort;

import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.SpillRecord;

/** Sorted records: a file with a segment for each partition, or one fetched segment in memory. */
final class Run {
  final RunFiles.Purpose purpose;
  final Path path;
  final SpillRecord index;
  final byte[] memory;

  /** Whether the file goes when the run is removed. */
  boolean isTemporary;

  /** Null unless the file is being written. */
  FSDataOutputStream out;

  int segments;

  /** The bytes of all segments, before compression. */
  long size;

  Run(RunFiles.Purpose purpose, Path path, int partitions) {
    this.purpose = purpose;
    this.path = path;
    index = new SpillRecord(partitions);
    memory = null;
    isTemporary = true;
  }

  Run(byte[] frames) {
    purpose = RunFiles.Purpose.OUTPUT;
    path = null;
    index = null;
    memory = frames;
    size = frames.length;
  }

  void add(IndexRecord segment) {
    index.putIndex(segment, segments++);
    size += segment.rawLength;
  }
}
