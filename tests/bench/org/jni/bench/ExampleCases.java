package org.jni.bench;

import static org.jni.bench.Contender.READ;
import static org.jni.bench.Contender.SORT;
import static org.jni.bench.Contender.java;
import static org.jni.bench.Contender.rust;

import java.util.List;
import java.util.stream.Stream;
import org.jni.bench.Contender.Library;
import org.jni.bench.Group.Layout;
import org.jni.bench.data.Shape;
import org.jni.bench.peers.Peer;

/** The example jobs against their twins, and jobs that Rust cannot speed up. */
final class ExampleCases {
  static final String[] JSON_FIELDS = {"json.group=product", "json.value=amount"};

  private static final Input TEXT = Input.of(Shape.TEXT);
  private static final Input LOG = Input.of(Shape.ACCESS_LOG);
  private static final Input ORDERS = Input.of(Shape.ORDERS);
  private static final Input CUSTOMERS = Input.of(Shape.CUSTOMERS).times(0.1);

  /** At most 10% slower. */
  static final double SMALL_TARGET = 0.91;

  private static final List<Twins> EXAMPLES =
      List.of(
          new Twins("grep", "`grep`, capitalised words", rust("grep"), java(Peer.GREP), TEXT)
              .with("grep.pattern=[A-Z][a-z]+"),
          new Twins("grep-literal", "`grep`, literal prefix", rust("grep"), java(Peer.GREP), LOG)
              .with("grep.pattern=HTTP/1\\.1\" [45][0-9]+"),
          new Twins(
                  "json-stats",
                  "`json-stats`",
                  rust("json-stats"),
                  java(Peer.JSON_STATS),
                  Input.of(Shape.JSON))
              .with(JSON_FIELDS),
          new Twins("sessions", "`sessions`", rust("sessions"), java(Peer.SESSIONS), LOG),
          new Twins("join", "`join`", rust("join"), java(Peer.JOIN), CUSTOMERS, ORDERS));

  private ExampleCases() {}

  static Group large() {
    return new Group(
        "examples",
        Layout.JOBS,
        EXAMPLES.stream().map(each -> each.compareAboveIdle().aimingAt(3)).toList());
  }

  static Group small() {
    return new Group(
        "small",
        Layout.JOBS,
        EXAMPLES.stream()
            .map(each -> each.small().compareAboveIdle().aimingAt(SMALL_TARGET))
            .toList());
  }

  static Group noGain() {
    Input text = TEXT.times(0.1);
    Contender echo = java(Peer.COPY_CALLING_RUST);
    Stream<Twins> jobs =
        Stream.of(
            new Twins(
                "small",
                "`wordcount` on 1 KB",
                rust("wordcount"),
                java(Peer.WORDCOUNT),
                text.small()),
            new Twins("echo", "A function that only copies", echo, java(Peer.COPY), TEXT),
            new Twins(
                "java-sort",
                "Rust splits words, Java sorts them",
                java(Peer.WORDCOUNT_CALLING_RUST),
                java(Peer.WORDCOUNT_COMBINER),
                text),
            new Twins(
                    "gzip",
                    "Sort with gzip output",
                    rust("sort", READ, SORT).from(Library.BENCH),
                    java(Peer.SORT),
                    Input.of(Shape.RANDOM_RECORDS).times(0.25))
                .with(
                    "mapreduce.output.fileoutputformat.compress=true",
                    "mapreduce.output.fileoutputformat.compress.codec="
                        + "org.apache.hadoop.io.compress.GzipCodec"));
    return new Group("no-gain", Layout.JOBS, jobs.map(Twins::compare).toList());
  }
}
