package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import java.util.Random;

/** Seeded input. */
final class Samples {
  private Samples() {}

  /** Lines of words, a few of them frequent, some long and some not ASCII. */
  static String prose(long seed, int words, int distinct) {
    String[] stems = {"", "w", "é", "\uD83D\uDE00", "a-stem-too-long-for-the-table's-entries-"};
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (int count = 0; count < words; count++) {
      int word = random.nextInt(random.nextInt(4) == 0 ? Math.min(20, distinct) : distinct);
      text.append(stems[word % stems.length]).append(Integer.toString(word, 36));
      text.append(random.nextInt(8) == 0 ? '\n' : ' ');
    }
    return text.toString();
  }

  static byte[] hex(String bytes) {
    return HexFormat.ofDelimiter(" ").parseHex(bytes);
  }

  /** One byte for each character. */
  static byte[] bytes(String latin1) {
    return latin1.getBytes(ISO_8859_1);
  }
}
