package org.jni.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Java 11 has as {@code Files.readString} and {@code Files.writeString}. */
final class TextFiles {
  private TextFiles() {}

  static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  static void write(Path file, String text) throws IOException {
    Files.write(file, text.getBytes(UTF_8));
  }
}
