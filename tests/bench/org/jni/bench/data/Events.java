package org.jni.bench.data;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;

/** Generators of what a web shop logs. */
final class Events {
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
          .withZone(ZoneOffset.ofHours(1));
  private static final String[] STATUSES = "200 200 200 200 200 200 304 304 302 404 500".split(" ");
  private static final String[] KINDS = {"view", "view", "view", "search", "cart", "purchase"};
  private static final String[] AGENTS = {
    "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148",
    "curl/8.14.1"
  };

  private Events() {}

  /** The combined log format. 2,000 clients are active at a time, out of 300,000. */
  static Lines accessLog(SplittableRandom random) {
    Vocabulary pages = new Vocabulary(20_000, random);
    Clock clock = new Clock(random, LOG_TIME::format);
    String[] active = new String[2_000];
    return line -> {
      int slot = random.nextInt(active.length);
      if (active[slot] == null || random.nextInt(8) == 0) {
        int client = random.nextInt(300_000) * 53;
        active[slot] = "10." + (client >> 16) + "." + (client >> 8 & 255) + "." + (client & 255);
      }
      line.append(active[slot]).append(" - - [").append(clock.tick());
      line.append("] \"GET /").append(pages.draw(random)).append('/').append(random.nextInt(5_000));
      line.append(" HTTP/1.1\" ").append(pick(STATUSES, random));
      line.append(' ').append(random.nextInt(60_000));
      line.append(" \"-\" \"").append(pick(AGENTS, random)).append('"');
    };
  }

  /**
   * A user out of 300,000, a time that never repeats, a page out of 20,000, and two more columns.
   */
  static Lines clicks(SplittableRandom random) {
    Vocabulary pages = new Vocabulary(20_000, random);
    long[] millis = {Instant.parse("2026-03-01T00:00:00Z").toEpochMilli()};
    return line -> {
      line.append("user-").append(Integer.toHexString(random.nextInt(300_000) * 0x9E3779B9));
      line.append('\t').append(millis[0] += 1 + random.nextInt(100));
      line.append("\t/products/").append(pages.draw(random));
      line.append('\t').append(pick(KINDS, random)).append('\t').append(random.nextInt(60_000));
    };
  }

  /** JSON objects about 50,000 products. Amounts are in quarters, so that their sums are exact. */
  static Lines json(SplittableRandom random) {
    Vocabulary words = new Vocabulary(50_000, random);
    Clock clock = new Clock(random, Instant::toString);
    return line -> {
      line.append("{\"time\":\"").append(clock.tick());
      line.append("\",\"kind\":\"").append(pick(KINDS, random));
      line.append("\",\"user\":{\"id\":").append(random.nextInt(1_000_000));
      line.append(",\"member\":").append(random.nextBoolean());
      line.append("},\"product\":\"").append(words.draw(random));
      line.append("\",\"tags\":[\"").append(words.draw(random));
      line.append("\",\"").append(words.draw(random));
      line.append("\"],\"amount\":").append(random.nextInt(-400, 40_000) / 4.0);
      line.append(",\"note\":\"");
      words.append(line, random.nextInt(8), random);
      line.append(random.nextInt(20) == 0 ? " \\\"caf\\u00e9\\\"\"}" : "\"}");
    };
  }

  /** The same, with one line in 10,000 cut short, starting with the second. */
  static Lines damagedJson(SplittableRandom random) {
    Lines json = json(random);
    long[] serial = {0};
    return line -> {
      json.appendNext(line);
      if (serial[0]++ % 10_000 == 1) {
        line.setLength(40);
      }
    };
  }

  private static String pick(String[] choices, SplittableRandom random) {
    return choices[random.nextInt(choices.length)];
  }
}
