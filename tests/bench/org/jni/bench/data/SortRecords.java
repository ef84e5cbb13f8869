package org.jni.bench.data;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/**
 * Generators of 100-byte lines that start with a distinct 10-byte key, as TeraSort's records do.
 */
final class SortRecords {
  static final int KEY_LENGTH = 10;

  private static final int RECORD_LENGTH = 100;
  private static final long KEYS = 1L << 6 * KEY_LENGTH;

  private SortRecords() {}

  static Lines shuffled(SplittableRandom random) {
    long[] serial = {0};
    return records(() -> scatter(++serial[0]), random);
  }

  static Lines ascending(long bytes, SplittableRandom random) {
    return records(risingKeys(bytes, random), random);
  }

  static Lines descending(long bytes, SplittableRandom random) {
    LongSupplier rising = risingKeys(bytes, random);
    return records(() -> KEYS - 1 - rising.getAsLong(), random);
  }

  /** A permutation of the keys, so that they look random and yet never repeat. */
  private static long scatter(long serial) {
    long key = serial * 0x9E3779B97F4A7C15L & KEYS - 1;
    return (key ^ key >>> 29) * 0xBF58476D1CE4E5B9L & KEYS - 1;
  }

  private static LongSupplier risingKeys(long bytes, SplittableRandom random) {
    long largestStep = KEYS / (bytes / RECORD_LENGTH + 1_000);
    long[] key = {0};
    return () -> key[0] += 1 + random.nextLong(largestStep);
  }

  private static Lines records(LongSupplier keys, SplittableRandom random) {
    return line -> {
      appendField(line, keys.getAsLong());
      while (line.length() < RECORD_LENGTH) {
        appendField(line, random.nextLong());
      }
      line.setLength(RECORD_LENGTH - 1);
    };
  }

  /** Ten printable characters of six bits each, in an order that keeps the numbers' order. */
  private static void appendField(StringBuilder line, long bits) {
    for (int i = KEY_LENGTH - 1; i >= 0; i--) {
      line.append((char) ('0' + (bits >>> 6 * i & 63)));
    }
  }
}
