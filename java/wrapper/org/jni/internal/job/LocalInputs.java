package org.jni.internal.job;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jni.internal.read.Inputs;

/**
 * Refuses local input that Hadoop would skip without a word, or fail over without naming it. Only
 * {@code java.nio} can list such files, because it keeps the bytes of their names.
 */
@InterfaceAudience.Private
public final class LocalInputs {
  private final boolean recursive;

  private LocalInputs(Configuration conf) {
    recursive = conf.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false);
  }

  /** Checks each of the job's input paths. */
  public static void check(Configuration conf) throws IOException {
    for (org.apache.hadoop.fs.Path input : Inputs.paths(conf)) {
      check(input, conf);
    }
  }

  /** Checks a file, folder or glob, if it is on the local file system. */
  public static void check(org.apache.hadoop.fs.Path input, Configuration conf) throws IOException {
    java.net.URI uri = input.getFileSystem(conf).makeQualified(input).toUri();
    if ("file".equals(uri.getScheme())) {
      for (String glob : GlobExpander.expand(uri.getPath())) {
        new LocalInputs(conf).follow(Paths.get("/"), Arrays.asList(glob.substring(1).split("/+")));
      }
    }
  }

  /** Whether Hadoop leaves a file of this name out of a job's input on purpose. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** Checks what the remaining parts of a glob match in a folder. */
  private void follow(Path folder, List<String> parts) throws IOException {
    GlobFilter glob = new GlobFilter(parts.get(0));
    List<String> rest = parts.subList(1, parts.size());
    if (!glob.hasPattern()) {
      String name = parts.get(0).replaceAll("\\\\(.)", "$1");
      try {
        checkMatch(requireNoColon(folder.resolve(name)), rest);
      } catch (InvalidPathException e) {
        throw badName(folder + "/" + name);
      }
      return;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (rest.isEmpty() || Files.isDirectory(entry)) {
          // Hadoop's glob fails over a colon even in a name that does not match.
          String name = requireNoColon(entry).getFileName().toString();
          if (glob.accept(new org.apache.hadoop.fs.Path(name))) {
            checkMatch(entry, rest);
          }
        }
      }
    }
  }

  private void checkMatch(Path match, List<String> rest) throws IOException {
    if (rest.isEmpty()) {
      checkEntry(match, true);
    } else if (Files.isDirectory(match)) {
      follow(requireSpellable(match), rest);
    }
  }

  private void checkEntry(Path entry, boolean entersFolder) throws IOException {
    if (isHidden(String.valueOf(entry.getFileName()))) {
      return;
    }
    requireSpellable(entry);
    if (Files.isRegularFile(entry)) {
      requireNoColon(entry);
    } else if (Files.isDirectory(entry)) {
      if (entersFolder) {
        checkFolder(entry);
      }
    } else if (Files.exists(entry)) {
      throw refusal(
          entry, "is a pipe or a device, which Hadoop takes for empty; save it as a file");
    } else if (Files.isSymbolicLink(entry)) {
      throw refusal(entry, "is a link that leads nowhere; mend or remove it");
    }
  }

  private void checkFolder(Path folder) throws IOException {
    if (!Files.isReadable(folder) || !Files.isExecutable(folder)) {
      throw refusal(folder, "is a folder that you may not read; change its permissions");
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        checkEntry(entry, recursive);
      }
    }
  }

  private static Path requireNoColon(Path entry) throws IOException {
    if (String.valueOf(entry.getFileName()).contains(":")) {
      throw refusal(entry, "holds a colon, which Hadoop cannot read; rename it");
    }
    return entry;
  }

  /** Hadoop keeps a name as a String, which must lead back to the same file. */
  private static Path requireSpellable(Path entry) throws IOException {
    try {
      if (Paths.get(entry.toString()).equals(entry)) {
        return entry;
      }
    } catch (InvalidPathException e) {
      throw badName(entry.toUri().getRawPath());
    }
    throw badName(entry.toUri().getRawPath());
  }

  private static IOException badName(String file) {
    String encoding = System.getProperty("sun.jnu.encoding");
    String remedy = "UTF-8".equals(encoding) ? "rename it" : "rename it, or set LC_ALL=C.UTF-8";
    return refusal(file, "has a name that is not in the locale's " + encoding + "; " + remedy);
  }

  private static IOException refusal(Object file, String problem) {
    return new IOException("input " + file + " " + problem);
  }
}
