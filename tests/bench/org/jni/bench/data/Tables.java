package org.jni.bench.data;

import java.time.Instant;
import java.util.SplittableRandom;

/** Generators of two tab-separated tables that start with a customer's id. */
final class Tables {
  private static final int FIRST_ID = 10_000_000;
  private static final int ORDER_BYTES_PER_CUSTOMER = 400;

  private Tables() {}

  static Lines customers(SplittableRandom random) {
    Vocabulary names = new Vocabulary(50_000, random);
    int[] id = {FIRST_ID};
    return line -> {
      line.append('C').append(id[0]++).append('\t');
      names.append(line, 2, random);
      line.append('\t').append(names.draw(random)).append('\t').append(random.nextInt(100_000));
    };
  }

  /** About eight orders a customer. A tenth as many bytes of customers cover nearly all of them. */
  static Lines orders(long bytes, SplittableRandom random) {
    Vocabulary products = new Vocabulary(50_000, random);
    Clock clock = new Clock(random, Instant::toString);
    long customers = Math.max(10, bytes / ORDER_BYTES_PER_CUSTOMER);
    return line -> {
      line.append('C').append(FIRST_ID + random.nextLong(customers)).append('\t');
      line.append(clock.tick()).append('\t').append(products.draw(random)).append('\t');
      line.append(1 + random.nextInt(9)).append('\t').append(random.nextInt(100_000) / 100.0);
    };
  }
}
