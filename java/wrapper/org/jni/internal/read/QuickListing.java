package org.jni.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.util.functional.RemoteIterators;

/**
 * The local file system, while a job's input is listed. Without {@code libhadoop}, Hadoop's own
 * starts an {@code ls} for each file, to learn an owner that no split needs.
 */
@InterfaceAudience.Private
public final class QuickListing extends LocalFileSystem {
  private static final String CLASS = "fs.file.impl";
  private static final String NO_CACHE = CLASS + ".disable.cache";

  /** False if the job has chosen its local file system. If not, call {@link #end} later. */
  public static boolean begin(Configuration conf) {
    if (conf.get(CLASS) != null || conf.get(NO_CACHE) != null) {
      return false;
    }
    conf.set(CLASS, QuickListing.class.getName());
    conf.setBoolean(NO_CACHE, true);
    return true;
  }

  public static void end(Configuration conf) {
    conf.unset(CLASS);
    conf.unset(NO_CACHE);
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listLocatedStatus(Path folder) throws IOException {
    List<LocatedFileStatus> located = new ArrayList<>();
    for (FileStatus file : listStatus(folder)) {
      FileStatus plain =
          new FileStatus(
              file.getLen(),
              file.isDirectory(),
              file.getReplication(),
              file.getBlockSize(),
              file.getModificationTime(),
              file.getPath());
      located.add(new LocatedFileStatus(plain, getFileBlockLocations(plain, 0, plain.getLen())));
    }
    return RemoteIterators.remoteIteratorFromIterable(located);
  }
}
