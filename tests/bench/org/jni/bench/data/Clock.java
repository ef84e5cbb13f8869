package org.jni.bench.data;

import java.time.Instant;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The time of a log's events, about 20 a second. */
final class Clock {
  private final SplittableRandom random;
  private final Function<Instant, String> format;
  private Instant now = Instant.parse("2026-03-01T00:00:00Z");
  private String printed;

  Clock(SplittableRandom random, Function<Instant, String> format) {
    this.random = random;
    this.format = format;
    printed = format.apply(now);
  }

  /** The time of the next event. */
  String tick() {
    if (random.nextInt(20) == 0) {
      now = now.plusSeconds(1);
      printed = format.apply(now);
    }
    return printed;
  }
}
