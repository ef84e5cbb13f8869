package org.jni.tests.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;

/** Ways in which people save the same lines. Each char of a line stands for one byte. */
enum Saving {
  PLAIN(".txt", text -> text),
  BOM(".txt", text -> "\u00EF\u00BB\u00BF" + text),
  JOINED_BY_CAT(".txt", text -> text.replace("\n", "\n" + BOM.change.apply(""))),
  CRLF(".txt", text -> text.replace("\n", "\r\n")),
  BLANK_LINES(".txt", text -> "\n" + text.replace("\n", "\n\n")),
  NO_FINAL_NEWLINE(".txt", text -> text.substring(0, text.length() - 1)),
  GZIP(".txt.gz", text -> text),
  WINDOWS_GZIP(" (copy).gz", text -> BOM.change.apply(CRLF.change.apply(text)));

  private final String suffix;
  private final UnaryOperator<String> change;

  Saving(String suffix, UnaryOperator<String> change) {
    this.suffix = suffix;
    this.change = change;
  }

  /** Deals the lines out over one file of each kind. */
  static Path inEveryWay(List<String> lines, Path folder) throws IOException {
    int ways = values().length;
    for (Saving way : values()) {
      int index = way.ordinal();
      way.save(
          lines.subList(lines.size() * index / ways, lines.size() * (index + 1) / ways), folder);
    }
    return folder;
  }

  Path save(List<String> lines, Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve(name() + suffix);
    try (OutputStream raw = Files.newOutputStream(file);
        OutputStream out = suffix.endsWith(".gz") ? new GZIPOutputStream(raw) : raw) {
      out.write(change.apply(String.join("\n", lines) + "\n").getBytes(ISO_8859_1));
    }
    return folder;
  }
}
