package org.jni.bench.peers;

import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the client and the time from a line of a web server's access log. */
final class AccessLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d/MMM/yyyy:HH:mm:ss Z", Locale.US);
  private static final String V6 = "\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*(?:%\\w+)?";
  private static final Pattern IP =
      Pattern.compile("(\\d+(?:\\.\\d+){3})(?::\\d+)?|(" + V6 + ")|\\[(" + V6 + ")]:\\d+");
  private static final Pattern NAME = Pattern.compile("[\\w.-]++|unix:");

  private final Matcher ip = IP.matcher("");
  private final Matcher name = NAME.matcher("");

  /** Returns false for a blank line. */
  boolean read(String text, TextAndLong request) throws IOException {
    // This trims NULs too.
    String line = text.trim();
    if (line.isEmpty()) {
      return false;
    }
    int open = line.indexOf('[');
    while (open >= 0 && !line.startsWith("/", open + 3) && !line.startsWith("/", open + 2)) {
      open = line.indexOf('[', open + 1);
    }
    int close = line.indexOf(']', open);
    if (open < 0 || close < 0) {
      throw new IOException("no [time] in " + line);
    }
    String client =
        open == 0
            ? ip(new StringTokenizer(line.substring(close + 1)).nextToken())
            : client(line.substring(0, open));
    if (client == null) {
      throw new IOException("no one client in " + line);
    }
    request.text.set(client);
    request.number = OffsetDateTime.parse(line.substring(open + 1, close), TIME).toEpochSecond();
    return true;
  }

  private String client(String fields) {
    int comma = fields.indexOf(',');
    StringTokenizer words = new StringTokenizer(comma < 0 ? fields : fields.substring(0, comma));
    String first = words.hasMoreTokens() ? words.nextToken() : "-";
    String second = words.hasMoreTokens() ? words.nextToken() : "-";
    if (first.equals("-")) {
      return null;
    }
    if (second.equals("-")) {
      return address(first);
    }
    String firstIp = ip(first);
    String secondIp = ip(second);
    if ((firstIp == null) != (secondIp == null)) {
      return firstIp == null ? secondIp : firstIp;
    }
    return first.contains(":") && !first.equals(firstIp) ? address(second) : null;
  }

  private String address(String word) {
    return name.reset(word).matches() ? word : ip(word);
  }

  /** The IP address in a word, without its port, or null. */
  private String ip(String word) {
    return ip.reset(word).matches() ? ip.replaceFirst("$1$2$3") : null;
  }
}
