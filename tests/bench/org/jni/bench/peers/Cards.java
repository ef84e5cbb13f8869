package org.jni.bench.peers;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds payment card numbers: an issuer's prefix, one of its lengths, and a valid Luhn sum. */
final class Cards {
  private static final Pattern RUN =
      Pattern.compile("\\d(?:(?:%20|[ +./_\\u00A0\\u2009\\u202F\\u2010-\\u2015-]){0,3}+\\d){12,}+");
  private static final Pattern START =
      Pattern.compile("(?<=%..|\\\\u....)\\d|(?<!\\d)(?!(?<=(?<!\\d)\\d{1,3}\\.)\\d{13})\\d");
  private static final Pattern ISSUED =
      Pattern.compile(
          """
          4 .{12} (?:.{3}){0,2}
          | (?: 222[1-9] | 22[3-9]. | 2[3-6].. | 27[01]. | 2720 | 5[1-5].. | 8600 | 9792 | 9860 ) .{12}
          | 3[47] .{13}
          | 3[0689] .{12,}
          | (?: 5[06-9] | 6. ) .{11,}
          | (?: 220[0-5] | 35.. | 8[12].. ) .{12,}
          """,
          Pattern.COMMENTS);
  private static final int FEWEST_DIGITS = 13;
  private static final int MOST_DIGITS = 19;

  interface Spans {
    void add(int start, int end);
  }

  private final Matcher runs = RUN.matcher("");
  private final Matcher starts = START.matcher("").useTransparentBounds(true);
  private final Matcher issued = ISSUED.matcher("");
  private final StringBuilder number = new StringBuilder();

  /** The spans may overlap. */
  void find(String line, Spans found) {
    runs.reset(line);
    for (int at = skipWords(line, 0); at >= 0 && runs.find(at); at = skipWords(line, runs.end())) {
      for (starts.reset(line).region(runs.start(), runs.end()); starts.find(); ) {
        findAt(line, starts.start(), runs.end(), found);
      }
    }
  }

  /** The next place with room for a card, or -1. Looking at the far end first skips most chars. */
  private static int skipWords(String line, int start) {
    for (int at = start + FEWEST_DIGITS - 1; at < line.length(); at--) {
      char c = line.charAt(at);
      if (c >= ':' && c <= 'Z' || c >= 'a' && c <= 'z') {
        start = at + 1;
        at = start + FEWEST_DIGITS;
      } else if (at == start) {
        return start;
      }
    }
    return -1;
  }

  private void findAt(String line, int start, int runEnd, Spans found) {
    number.setLength(0);
    int first = 0;
    int widest = 0;
    boolean hasMarks = false;
    for (int at = start; at < runEnd; ) {
      if (!isDigit(line.charAt(at))) {
        hasMarks |= "./_".indexOf(line.charAt(at)) >= 0;
        at += line.charAt(at) == '%' ? "%20".length() : 1;
        continue;
      }
      int group = 0;
      for (; at < runEnd && isDigit(line.charAt(at)); at++, group++) {
        if (number.append(line.charAt(at)).length() > MOST_DIGITS) {
          return;
        }
      }
      first = first == 0 ? group : first;
      widest = Math.max(widest, group);
      boolean fits = hasMarks ? first == 4 && widest <= 6 : first >= Math.min(widest, 4);
      if (fits
          && number.length() >= FEWEST_DIGITS
          && hasLuhnSum()
          && issued.reset(number).matches()) {
        found.add(start, at);
      }
    }
  }

  private boolean hasLuhnSum() {
    int sum = 0;
    for (int i = 0; i < number.length(); i++) {
      int weighted = (number.charAt(number.length() - 1 - i) - '0') * (1 + i % 2);
      sum += weighted / 10 + weighted % 10;
    }
    return sum % 10 == 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
