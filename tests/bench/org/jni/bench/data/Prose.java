package org.jni.bench.data;

import java.time.Instant;
import java.util.SplittableRandom;

/** Generators of running text. */
final class Prose {
  private static final String DIGITS = "0123456789";
  private static final String[] CARD_SEPARATORS = {"", " ", "-"};
  private static final String[] DOMAINS = {
    "example.com", "mail.example.org", "eu-west.example.net"
  };

  private Prose() {}

  /** Five words a line on average, out of 1.2 million. Some lines are blank or indented. */
  static Lines text(SplittableRandom random) {
    Vocabulary vocabulary = new Vocabulary(1_200_000, random);
    return line -> {
      int words = random.nextInt(11);
      if (words > 0 && random.nextInt(10) == 0) {
        line.append(random.nextBoolean() ? "\t" : "    ");
      }
      vocabulary.append(line, words, random);
    };
  }

  /** Five words a line, none of which ever comes again. */
  static Lines distinctWords(SplittableRandom random) {
    long[] serial = {random.nextLong()};
    return line -> {
      for (int i = 0; i < 5; i++) {
        // Multiplying by an odd number permutes the 50-bit numbers, which scatters the words.
        long scattered = serial[0]++ * 0x9E3779B97F4A7C15L & (1L << 50) - 1;
        line.append(i == 0 ? "" : " ").append(Long.toString(scattered, 32));
      }
    };
  }

  /**
   * Time-stamped support messages: 10% hold an e-mail address, 3% a card number, and 15% something
   * that only starts like one.
   */
  static Lines messages(SplittableRandom random) {
    Vocabulary vocabulary = new Vocabulary(100_000, random);
    Clock clock = new Clock(random, Instant::toString);
    return line -> {
      line.append(clock.tick()).append(" #").append(random.nextInt(1_000_000)).append(' ');
      vocabulary.append(line, 2 + random.nextInt(8), random);
      line.append(' ').append(detail(random));
      vocabulary.append(line, 1 + random.nextInt(8), random);
    };
  }

  private static String detail(SplittableRandom random) {
    int kind = random.nextInt(100);
    if (kind < 10) {
      return name(random)
          + "."
          + name(random)
          + "@"
          + DOMAINS[random.nextInt(DOMAINS.length)]
          + " ";
    }
    if (kind < 13) {
      return card(random) + " ";
    }
    if (kind < 23) {
      return "+1 " + digits(4, random) + "-" + digits(4, random) + " ";
    }
    return kind < 28 ? "@" + name(random) + " " : "";
  }

  private static String name(SplittableRandom random) {
    return Vocabulary.letters(3 + random.nextInt(6), random);
  }

  /** A Visa number, whose last digit completes its Luhn sum. */
  private static String card(SplittableRandom random) {
    String digits = "4" + digits(14, random);
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int weighted = (digits.charAt(i) - '0') * (2 - i % 2);
      sum += weighted / 10 + weighted % 10;
    }
    String separator = CARD_SEPARATORS[random.nextInt(CARD_SEPARATORS.length)];
    return String.join(separator, (digits + Math.floorMod(-sum, 10)).split("(?<=\\G.{4})"));
  }

  private static String digits(int count, SplittableRandom random) {
    return Vocabulary.spell(DIGITS, count, random);
  }
}
