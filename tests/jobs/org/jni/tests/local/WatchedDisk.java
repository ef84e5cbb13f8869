package org.jni.tests.local;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system, but it starts no {@code chmod} or {@code ls} for each file, which
 * would take most of a small job's time, and it shows each path to a watcher before deleting it.
 */
public final class WatchedDisk extends LocalFileSystem {
  static volatile Consumer<java.nio.file.Path> beforeDeleting = file -> {};

  public WatchedDisk() {
    super(new Raw());
  }

  public static void use(Configuration conf) {
    conf.set("fs.file.impl", WatchedDisk.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      long blockSize = getDefaultBlockSize(path);
      return new FileStatus(
          file.length(),
          file.isDirectory(),
          1,
          blockSize,
          file.lastModified(),
          makeQualified(path));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      beforeDeleting.accept(pathToFile(path).toPath());
      return super.delete(path, recursive);
    }
  }
}
