package org.jni.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.jni.bench.data.Shape;

/** Finds the folder of each input, and generates it the first time. */
record Inputs(Path cache, long runSize, Optional<Path> userText) {
  private static final Set<Input> ANY_TEXT_WILL_DO =
      Set.of(
          Input.of(Shape.TEXT),
          Input.of(Shape.TEXT).times(AccelerateCases.SIZE),
          Input.of(Shape.MESSAGES));

  Path folder(Input input) throws IOException {
    if (userText.isPresent() && ANY_TEXT_WILL_DO.contains(input)) {
      return userText.get();
    }
    long bytes = input.bytes(runSize);
    Path folder = cache.resolve(input.shape().name().toLowerCase(Locale.ROOT) + "-" + bytes);
    if (!Files.isDirectory(folder)) {
      System.err.println("Generating " + folder);
      // An interrupted run must not leave a short input under the final name.
      Path partial = cache.resolve("partial");
      FileUtil.fullyDelete(partial.toFile());
      input.shape().write(partial, bytes);
      Files.move(partial, folder);
    }
    return folder;
  }

  /** Reads a folder through, so that no contender finds it colder than another, and sizes it. */
  static long warm(Path folder) throws IOException {
    long bytes = 0;
    for (Path file : filesIn(folder)) {
      try (InputStream in = Files.newInputStream(file)) {
        bytes += in.transferTo(OutputStream.nullOutputStream());
      }
    }
    return bytes;
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
