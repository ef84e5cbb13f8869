package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The names of the files of records that a job's tasks kept on their local disk. */
final class IntermediateFiles {
  /** Those that a task deleted itself. */
  final List<String> deleted = new CopyOnWriteArrayList<>();

  /** Those, other than a map's output, that stayed until their folder went or the job ended. */
  final List<String> leftBehind = new CopyOnWriteArrayList<>();

  final List<String> showingSecret = new CopyOnWriteArrayList<>();

  private final Path localFolder;
  private final String secret;

  /** The {@code secret} may be null. */
  IntermediateFiles(Path localFolder, String secret) {
    this.localFolder = localFolder;
    this.secret = secret;
  }

  /** Takes a last look at a file or a folder. */
  void see(Path path) {
    if (!path.startsWith(localFolder) || !Files.exists(path)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path file : tree.filter(file -> file.getParent().endsWith("output")).toList()) {
        String name = file.getFileName().toString();
        if (file.equals(path)) {
          deleted.add(name);
        } else if (!name.startsWith("file.out")) {
          leftBehind.add(name);
        }
        if (secret != null && Files.readString(file, ISO_8859_1).contains(secret)) {
          showingSecret.add(name);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
