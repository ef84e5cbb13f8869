package org.jni.bench.peers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;

/** Reads a line of a tab-separated table, and refuses one from another kind of table. */
final class Tsv {
  private static final Pattern OTHER_SEPARATOR = Pattern.compile("[\1;|, ]");

  private Tsv() {}

  /** Sets the first column, without padding, and the rest. */
  static void splitKey(Text line, Text key, Text row) throws IOException {
    // In Latin-1 each byte is a char, so no encoding is damaged.
    String text = new String(line.getBytes(), 0, line.getLength(), ISO_8859_1);
    if (text.indexOf('\t') < 0 && OTHER_SEPARATOR.matcher(text.strip()).find()) {
      throw new IOException("not separated by tabs: " + line);
    }
    if (text.indexOf('"') >= 0) {
      text = readQuotes(text);
      line.set(text.getBytes(ISO_8859_1));
    }
    int tab = text.indexOf('\t');
    int end = tab < 0 ? text.length() : tab;
    int rest = Math.min(end + 1, text.length());
    row.set(line.getBytes(), rest, text.length() - rest);
    int start = 0;
    while (start < end && text.charAt(start) == ' ') {
      start++;
    }
    while (start < end && text.charAt(end - 1) == ' ') {
      end--;
    }
    key.set(line.getBytes(), start, end - start);
  }

  /** Fields lose their quotes only in a line whose key has them. */
  private static String readQuotes(String line) throws IOException {
    StringJoiner plain = new StringJoiner("\t");
    for (String field : line.split("\t", -1)) {
      boolean isQuoted = field.startsWith("\"");
      if (isQuoted && field.chars().filter(c -> c == '"').count() % 2 == 1) {
        throw new IOException("a quoted field does not end in its column: " + line);
      }
      boolean unquotes = isQuoted && field.endsWith("\"") && line.startsWith("\"");
      plain.add(unquotes ? field.substring(1, field.length() - 1).replace("\"\"", "\"") : field);
    }
    return plain.toString();
  }
}
