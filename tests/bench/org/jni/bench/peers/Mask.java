package org.jni.bench.peers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Hides e-mail addresses and card numbers. */
final class Mask extends Mapper<LongWritable, Text, NullWritable, Text> {
  private static final List<String> AT_SIGNS =
      List.of("@", "＠", "%40", "%2540", "\\u0040", "&#64;", "&#064;", "&#x40;");
  private static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]";
  private static final String LETTER =
      "(?:[\\w[\\P{ASCII}&&[\\p{L}\\p{M}\\p{N}]&&[^" + UNSPACED + "]]]++|\\\\u\\p{XDigit}{4})";
  private static final Pattern ADDRESS =
      Pattern.compile(
          """
          (?: \\\\*+ (?:LETTER|[%+]) (?:LETTER|[.%+'’&\\#$!*~^-])*
            | UNSPACED++
            | "\\p{Alnum}[\\w\\ .-]*+" )
          AT
          (?: (?: (?:LETTER|UNSPACED|-|%[89a-fA-F]\\p{XDigit})++ (?:\\.|%2[eE]) )+
              (?: xn--[a-z0-9-]+ | \\p{Alpha}\\p{Alnum}* | [\\p{L}\\p{M}]+ )
            | \\d+(?:\\.\\d+){3}
            | \\[ (?:IPv6:)? [\\p{XDigit}:.]+ \\] )
          """
              .replace("UNSPACED", UNSPACED)
              .replace("LETTER", LETTER)
              .replace("AT", anyOf(AT_SIGNS)),
          Pattern.COMMENTS);

  private record Secret(int start, int end, String label) {}

  private final Matcher addresses = ADDRESS.matcher("");
  private final Cards cards = new Cards();
  private final List<Secret> secrets = new ArrayList<>();
  private final StringBuilder masked = new StringBuilder();

  @Override
  protected void map(LongWritable offset, Text text, Context context)
      throws IOException, InterruptedException {
    String line = text.toString();
    secrets.clear();
    if (hasAtSign(line)) {
      for (addresses.reset(line); addresses.find(); ) {
        secrets.add(new Secret(addresses.start(), addresses.end(), "[email]"));
      }
    }
    cards.find(line, (start, end) -> secrets.add(new Secret(start, end, "[card]")));
    if (!secrets.isEmpty()) {
      text.set(hideSecrets(line));
    }
    context.write(NullWritable.get(), text);
  }

  private String hideSecrets(String line) {
    secrets.sort(Comparator.comparingInt(Secret::start));
    masked.setLength(0);
    int done = 0;
    for (Secret secret : secrets) {
      if (secret.start >= done) {
        masked.append(line, done, secret.start).append(secret.label);
      }
      done = Math.max(done, secret.end);
    }
    return masked.append(line, done, line.length()).toString();
  }

  private static boolean hasAtSign(String line) {
    for (String sign : AT_SIGNS) {
      if (line.contains(sign)) {
        return true;
      }
    }
    return false;
  }

  private static String anyOf(List<String> texts) {
    return "(?:" + String.join("|", texts.stream().map(Pattern::quote).toList()) + ")";
  }
}
