package org.jni.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jni.internal.job.LocalInputs;

/** Checks the paths of a command line before anything is built or submitted. */
final class JobPaths {
  private JobPaths() {}

  static List<Path> inputs(List<String> names, Configuration conf) throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (String name : names) {
      inputs.add(input(qualify(name, conf), conf));
    }
    return inputs;
  }

  static Path output(String name, Configuration conf) throws IOException {
    Path output = qualify(name, conf);
    if (output.toString().contains("${")) {
      throw new IOException("output " + display(output) + " holds ${, which Hadoop would expand");
    }
    if (output.getFileSystem(conf).exists(output)) {
      throw new IOException("output " + display(output) + " already exists; name a new folder");
    }
    return output;
  }

  /**
   * The size of the files that a job reads. Hadoop's counter of bytes read also takes in checksums,
   * and whatever other tasks in the JVM read meanwhile.
   */
  static long size(List<Path> inputs, Configuration conf) throws IOException {
    boolean recursive = conf.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false);
    long size = 0;
    for (Path input : inputs) {
      FileSystem fs = input.getFileSystem(conf);
      size += size(fs, fs.globStatus(input), recursive ? Integer.MAX_VALUE : 1);
    }
    return size;
  }

  private static long size(FileSystem fs, FileStatus[] entries, int depth) throws IOException {
    long size = 0;
    for (FileStatus entry : entries) {
      if (LocalInputs.isHidden(entry.getPath().getName())) {
        continue;
      }
      if (!entry.isDirectory()) {
        size += entry.getLen();
      } else if (depth > 0) {
        size += size(fs, fs.listStatus(entry.getPath()), depth - 1);
      }
    }
    return size;
  }

  /** Removes what a job that was cut short has written, but nothing that it committed. */
  static void removeUnfinished(Path output, Configuration conf) throws IOException {
    output.getFileSystem(conf).delete(new Path(output, FileOutputCommitter.PENDING_DIR_NAME), true);
    removeIfEmpty(output, conf);
  }

  /** A job that did not succeed leaves an empty folder, which would block the next try. */
  static void removeIfEmpty(Path output, Configuration conf) throws IOException {
    FileSystem fs = output.getFileSystem(conf);
    if (fs.exists(output) && fs.listStatus(output).length == 0) {
      fs.delete(output, false);
    }
  }

  /** A local path as the shell spells it, and any other as a URI. */
  static String display(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  /**
   * Hadoop takes every input for a glob. A name that exists, like {@code logs[1]}, means itself.
   */
  private static Path input(Path path, Configuration conf) throws IOException {
    if (path.toUri().getPath().contains(":")) {
      throw new IOException(
          "input " + display(path) + " holds a colon, which Hadoop cannot read; rename it");
    }
    FileSystem fs = path.getFileSystem(conf);
    if (fs.exists(path)) {
      if (LocalInputs.isHidden(path.getName())) {
        throw new IOException(
            "input " + display(path) + " is hidden from Hadoop, as its name starts with _ or .");
      }
      String literal = path.toUri().getPath().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
      Path escaped = new Path(path.toUri().getScheme(), path.toUri().getAuthority(), literal);
      LocalInputs.check(escaped, conf);
      return escaped;
    }
    LocalInputs.check(path, conf);
    FileStatus[] matches = fs.globStatus(path);
    if (matches == null || matches.length == 0) {
      throw new IOException("input " + display(path) + " does not exist");
    }
    return path;
  }

  static Path qualify(String name, Configuration conf) throws IOException {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a path is empty");
    }
    // Hadoop would take "12:00.log" for a URI of the scheme "12".
    Path path = name.matches("(?s)\\w[\\w+.-]*:/.*") ? new Path(name) : new Path(null, null, name);
    return path.getFileSystem(conf).makeQualified(path);
  }
}
