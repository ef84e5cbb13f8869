package org.jni.tests.deploy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** What the build made, and the jars that a user would make of it. */
final class Artifacts {
  static final String LIBRARY = "libJNITest.so";
  static final Path PACKAGE = Path.of(System.getProperty("test.package"));
  static final Path WRAPPER = PACKAGE.resolve("lib/hadoop-jni.jar");
  static final Path LAUNCHER = PACKAGE.resolve("bin/hadoop-jni");
  static final Path STOCK = Path.of(System.getProperty("test.library.stock"));
  static final Path FIXTURES = Path.of(System.getProperty("test.library.fixtures"));
  static final Path DRIVERS = Path.of(System.getProperty("test.clusterJobs"));

  private Artifacts() {}

  /** Copies a library into a folder, under the name that a user's build gives it. */
  static Path libraryIn(Path folder, Path library) throws IOException {
    return Files.copy(library, Files.createDirectories(folder).resolve(LIBRARY));
  }

  /** A job jar that holds only the drivers. */
  static Path thinJar(Path jar) throws IOException {
    try (FileSystem contents = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      copyClasses(DRIVERS, contents);
    }
    return jar;
  }

  /** A job jar that also holds the wrapper, and the fixtures' library at {@code entry}. */
  static Path fatJar(Path jar, String entry) throws IOException {
    try (FileSystem contents = FileSystems.newFileSystem(thinJar(jar));
        FileSystem wrapper = FileSystems.newFileSystem(WRAPPER)) {
      copyClasses(wrapper.getPath("/"), contents);
      copy(FIXTURES, contents.getPath("/", entry));
    }
    return jar;
  }

  private static void copyClasses(Path root, FileSystem jar) throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve("org"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        copy(file, jar.getPath("/", root.relativize(file).toString()));
      }
    }
  }

  private static void copy(Path file, Path entry) throws IOException {
    Files.createDirectories(entry.getParent());
    Files.copy(file, entry);
  }
}
