package org.jni.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The kinds of generated input. A shape and a size always give the same bytes. */
public enum Shape {
  TEXT(Prose::text),
  DISTINCT_WORDS(Prose::distinctWords),
  MESSAGES(Prose::messages),
  RANDOM_RECORDS(SortRecords::shuffled),
  SORTED_RECORDS(SortRecords::ascending),
  REVERSED_RECORDS(SortRecords::descending),
  ACCESS_LOG(Events::accessLog),
  JSON(Events::json),
  DAMAGED_JSON(Events::damagedJson),
  CUSTOMERS(Tables::customers),
  ORDERS(Tables::orders);

  /** A little under one 128 MB split. */
  private static final long FILE_BYTES = 125_000_000;

  private final BiFunction<Long, SplittableRandom, Lines> generator;

  Shape(Function<SplittableRandom, Lines> generator) {
    this((bytes, random) -> generator.apply(random));
  }

  Shape(BiFunction<Long, SplittableRandom, Lines> generator) {
    this.generator = generator;
  }

  /** Writes about this many bytes of whole lines into a new folder, in files of equal size. */
  public void write(Path folder, long bytes) throws IOException {
    Files.createDirectories(folder);
    Lines lines = generator.apply(bytes, new SplittableRandom(name().hashCode()));
    long files = (bytes + FILE_BYTES - 1) / FILE_BYTES;
    for (int i = 0; i < files; i++) {
      writeFile(folder.resolve(String.format("%03d.txt", i)), lines, bytes / files);
    }
  }

  private static void writeFile(Path file, Lines lines, long bytes) throws IOException {
    StringBuilder line = new StringBuilder();
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
      for (long written = 0; written < bytes; line.setLength(0)) {
        lines.appendNext(line);
        byte[] encoded = line.append('\n').toString().getBytes(UTF_8);
        out.write(encoded);
        written += encoded.length;
      }
    }
  }
}
