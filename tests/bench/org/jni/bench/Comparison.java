package org.jni.bench;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One row of a table.
 *
 * @param floor a run that the subject cannot beat, or null
 * @param target the least that the baseline's time over the subject's should be, or 0
 */
record Comparison(
    String name,
    String title,
    Trial subject,
    String against,
    Trial baseline,
    Trial floor,
    double target) {
  Comparison(String name, String title, Trial subject, String against, Trial baseline) {
    this(name, title, subject, against, baseline, null, 0);
  }

  /** Two contenders on one input. */
  static Comparison on(
      Input input,
      String name,
      String title,
      Contender subject,
      String against,
      Contender baseline) {
    return new Comparison(name, title, subject.on(input), against, baseline.on(input));
  }

  Comparison above(Trial newFloor) {
    return new Comparison(name, title, subject, against, baseline, newFloor, target);
  }

  Comparison aimingAt(double newTarget) {
    return new Comparison(name, title, subject, against, baseline, floor, newTarget);
  }

  List<Trial> trials() {
    return Stream.of(subject, baseline, floor).filter(Objects::nonNull).toList();
  }
}
