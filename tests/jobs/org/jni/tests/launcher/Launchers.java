package org.jni.tests.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jni.tests.deploy.Command;

/** What the launcher's tests share. */
final class Launchers {
  static final Path ROOT = Path.of(System.getProperty("test.root"));
  static final Path PACKAGE = Path.of(System.getProperty("test.package"));
  static final Path LAUNCHER = PACKAGE.resolve("bin/hadoop-jni");
  static final Path FIXTURES = Path.of(System.getProperty("test.library.fixtures"));

  /** Crates that tests make share their dependencies' builds here. */
  static final Path CARGO_TARGET = ROOT.resolve("build/test-crates");

  static final String TEXT = "to be or\nnot to be\n";
  static final String COUNTS = "be\t2\nnot\t1\nor\t1\nto\t2\n";

  private Launchers() {}

  static Command launcher(Object... arguments) {
    return new Command(LAUNCHER, List.of(arguments));
  }

  /** A command that may call Cargo. */
  static Command inCrate(Path crate, Object... arguments) {
    return new Command(arguments).in(crate).with("CARGO_TARGET_DIR", CARGO_TARGET);
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  static String firstPart(Path output) throws IOException {
    return Files.readString(output.resolve("part-r-00000"));
  }

  static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
