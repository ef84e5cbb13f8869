package org.jni.bench.data;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;

/** Made-up words, drawn by Zipf's law. As in real text, rarer words are longer. */
final class Vocabulary {
  // Letters are repeated by their frequency in English, so that words share prefixes.
  private static final String ENGLISH =
      "eeeeeeeeeeeettttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhrrrrrrddddllllcccuuummwwffggyyppbvkjxqz";
  private static final String[] NOT_ASCII = {
    "eeaiontsrléèüößñ", "оеаинтсрвлкмдпуя", "的一是不了人我在有他这中大来上国"
  };
  private static final String PUNCTUATION = ",,,..;:)!?";

  private final String[] byRank;
  private final double logSize;

  Vocabulary(int size, SplittableRandom random) {
    Set<String> words = new LinkedHashSet<>();
    while (words.size() < size) {
      words.add(coin(words.size() + 1, random));
    }
    byRank = words.toArray(new String[0]);
    logSize = Math.log(size + 1.0);
  }

  /** The word of rank r comes up in proportion to 1/r. */
  String draw(SplittableRandom random) {
    return byRank[(int) Math.exp(random.nextDouble() * logSize) - 1];
  }

  /** Appends words separated by spaces. */
  void append(StringBuilder line, int count, SplittableRandom random) {
    for (int i = 0; i < count; i++) {
      line.append(i == 0 ? "" : " ").append(draw(random));
    }
  }

  static String letters(int length, SplittableRandom random) {
    return spell(ENGLISH, length, random);
  }

  static String spell(String alphabet, int length, SplittableRandom random) {
    char[] word = new char[length];
    for (int i = 0; i < length; i++) {
      word[i] = alphabet.charAt(random.nextInt(alphabet.length()));
    }
    return new String(word);
  }

  private static String coin(int rank, SplittableRandom random) {
    int length = 2 + (int) (Math.log(rank) * (0.3 + 0.6 * random.nextDouble())) + random.nextInt(2);
    int kind = rank <= 100 ? Integer.MAX_VALUE : random.nextInt(100);
    if (kind < 4) {
      return spell(NOT_ASCII[random.nextInt(NOT_ASCII.length)], 1 + length / 2, random);
    }
    if (kind < 6) {
      return "https://example.org/" + letters(length, random);
    }
    String word = letters(length, random);
    if (kind < 20) {
      return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
    return kind < 35 ? word + spell(PUNCTUATION, 1, random) : word;
  }
}
