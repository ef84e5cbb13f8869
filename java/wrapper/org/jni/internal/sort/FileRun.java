package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.security.IntermediateEncryptedStream;

/** A run in a file of Hadoop's own format, codec and encryption. */
final class FileRun implements Run {
  final Path path;
  final SpillRecord index;
  private final RunStore store;
  private final long storedSize;

  FileRun(RunStore store, Path path, SpillRecord index) {
    this.store = store;
    this.path = path;
    this.index = index;
    storedSize =
        IntStream.range(0, index.size()).mapToLong(at -> index.getIndex(at).partLength).sum();
  }

  @Override
  public InputStream open(int partition) throws IOException {
    IndexRecord segment = index.getIndex(partition);
    FSDataInputStream file = store.disk.open(path);
    try {
      file.seek(segment.startOffset);
      InputStream stored = IntermediateEncryptedStream.wrapIfNecessary(store.job, file, path);
      return new SegmentStream(
          store,
          stored,
          segment.partLength - store.padding,
          segment.rawLength - store.padding,
          stored);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  @Override
  public long size(int partition) {
    return index.getIndex(partition).rawLength;
  }

  @Override
  public long storedSize() {
    return storedSize;
  }

  @Override
  public void delete() throws IOException {
    store.delete(path);
  }
}
