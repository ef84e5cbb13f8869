package org.jni.bench;

import static org.jni.bench.Contender.accelerated;
import static org.jni.bench.Contender.java;

import java.util.List;
import java.util.function.Function;
import org.jni.bench.Group.Layout;
import org.jni.bench.data.Shape;
import org.jni.bench.peers.Peer;

/** Unchanged Java jobs with {@code RustJob.accelerate}, against themselves on stock Hadoop. */
final class AccelerateCases {
  static final double SIZE = 0.5;

  /** No name starts with another, so that each can be run alone. */
  private static final List<Row> ROWS =
      List.of(
          new Row("secondary", "Secondary sort, own key", Peer.LATEST_CLICKS, Shape.CLICKS, 4),
          new Row("pairs", "Pairs of words, combiner", Peer.WORD_PAIRS, Shape.REVIEWS, 4),
          new Row("streaming", "Streaming by key fields", Peer.STREAMING, Shape.CLICKS, 2.5),
          new Row("avro", "Avro keys", Peer.LAST_PAGES_IN_AVRO, Shape.CLICKS, 2.5),
          new Row("raw", "Own key, raw comparator", Peer.LATEST_CLICKS_RAW, Shape.CLICKS, 2.5),
          new Row(
              "distinct", "No guess, distinct keys", Peer.SORT_BY_ENDING, Shape.RANDOM_RECORDS, 1),
          new Row("repeated", "No guess, keys that repeat", Peer.PAGES_BY_ENDING, Shape.CLICKS, 2),
          new Row("combiner", "Word count, combiner", Peer.WORDCOUNT_COMBINER, Shape.TEXT, 4),
          new Row("plain", "Word count, no combiner", Peer.WORDCOUNT, Shape.TEXT, 6),
          new Row("banner", "`banner`", Peer.BANNER, Shape.TEXT, 4),
          new Row(
              "function",
              "Word count, Rust splits the words",
              Peer.WORDCOUNT_CALLING_RUST,
              Peer.WORDCOUNT_COMBINER,
              Shape.TEXT,
              4));

  private record Row(String name, String title, Peer job, Peer stock, Shape shape, double target) {
    Row(String name, String title, Peer job, Shape shape, double target) {
      this(name, title, job, job, shape, target);
    }

    Input input() {
      return Input.of(shape).times(SIZE);
    }

    Comparison compare(Input input, JobTrial subject) {
      return new Comparison(name, title, subject, "stock Hadoop", java(stock).on(input));
    }

    Comparison large(boolean withFloor) {
      return compare(input(), accelerated(job).on(input()))
          .above(withFloor ? accelerated(job).mapperAlone().on(input()) : null)
          .aimingAt(target);
    }

    Comparison inContainer() {
      return compare(input(), accelerated(job).on(input()).inDefaultContainer()).aimingAt(1);
    }

    Comparison small() {
      Input small = input().small();
      return compare(small, accelerated(job).on(small)).aimingAt(ExampleCases.SMALL_TARGET);
    }
  }

  private AccelerateCases() {}

  static Group large(boolean withFloors) {
    return group("accelerate", row -> row.large(withFloors));
  }

  static Group inContainer() {
    return group("accelerate-container", Row::inContainer);
  }

  static Group small() {
    return group("accelerate-small", Row::small);
  }

  private static Group group(String name, Function<Row, Comparison> comparison) {
    return new Group(name, Layout.JOBS, ROWS.stream().map(comparison).toList());
  }
}
