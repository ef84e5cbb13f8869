package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.jni.internal.job.Settings;

/** The one folder that holds a local job's temporary files. */
final class Scratch {
  static final String SETTING = "hadoop.tmp.dir";
  static final String REMEDY = "choose another folder with -D " + SETTING + "=FOLDER";

  private final Path folder;

  Scratch(Configuration conf) {
    String parent =
        Settings.isChosen(conf, SETTING) ? conf.get(SETTING) : System.getProperty("java.io.tmpdir");
    folder = Paths.get(parent, "hadoop-jni-" + Supervisor.RUN).toAbsolutePath().normalize();
  }

  File folder() {
    return folder.toFile();
  }

  void create() throws IOException {
    try {
      if (!Files.isDirectory(folder.getParent())) {
        Files.createDirectories(folder.getParent());
      }
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new IOException("cannot write to " + folder.getParent() + "; " + REMEDY, e);
    }
  }

  void delete() {
    FileUtil.fullyDelete(folder());
  }

  /** While a job runs, Hadoop links its {@code -files} into the current folder. */
  void deleteLinks() throws IOException {
    try (DirectoryStream<Path> links =
        Files.newDirectoryStream(Paths.get("."), Files::isSymbolicLink)) {
      for (Path link : links) {
        if (Files.readSymbolicLink(link).startsWith(folder)) {
          Files.delete(link);
        }
      }
    }
  }
}
