package org.jni;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.sort.Blocks;
import org.jni.sort.RunFiles;

/** Serves Rust's {@code Storage}, which calls these methods by name. */
final class Storage {
  final RunFiles files;

  Storage(RunFiles files) {
    this.files = files;
  }

  /** How many files are merged at once. */
  static int fanIn(JobConf job) {
    return job.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR);
  }

  /** The records behind a native cursor. */
  static Blocks blocks(Handle cursor) {
    return sink -> {
      long address = cursor.enter();
      try {
        return JNITest.nextBlock(address, sink);
      } finally {
        cursor.exit();
      }
    };
  }

  int create(int purpose, long size) throws IOException {
    return files.create(RunFiles.Purpose.values()[purpose], size);
  }

  void writeSegment(int run, long cursor, boolean combine) throws IOException {
    try (Handle records = Handle.borrow("A sorted segment", cursor)) {
      files.writeSegment(run, blocks(records), combine);
    }
  }

  InputStream open(int run, int partition) throws IOException {
    return files.open(run, partition);
  }

  long size(int run) {
    return files.size(run);
  }

  void remove(int run) throws IOException {
    files.remove(run);
  }

  void progress() throws IOException {
    files.progress(0);
  }
}
