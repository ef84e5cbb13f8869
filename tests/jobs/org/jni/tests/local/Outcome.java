package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.CounterGroupFactory;
import org.jni.tests.deploy.Command;

/** What a finished job left. Each assertion returns the outcome, for the next one. */
final class Outcome {
  private static final List<TaskCounter> EQUAL_COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.REDUCE_INPUT_GROUPS,
          TaskCounter.REDUCE_OUTPUT_RECORDS);

  final Path output;
  final Parts parts;
  final List<String> warnings;
  final IntermediateFiles intermediate;

  /** The job's configuration, as it was submitted. */
  final Configuration settings;

  /** What the failed task threw, or null. */
  final Throwable failure;

  private final boolean hasSucceeded;
  private final Counters counters;

  Outcome(Job job, Path output, Warnings log, IntermediateFiles intermediate) throws IOException {
    this.intermediate = intermediate;
    this.output = output;
    settings = job.getConfiguration();
    parts = Parts.in(output);
    hasSucceeded = job.isSuccessful();
    counters = hasSucceeded ? job.getCounters() : new Counters();
    failure = log.failure;
    warnings = log.messages;
  }

  long counter(Enum<?> counter) {
    return assertSucceeded().counters.findCounter(counter).getValue();
  }

  long counter(String group, String name) {
    return assertSucceeded().counters.findCounter(group, name).getValue();
  }

  /**
   * How many counters count towards Hadoop's limit. Asking for one creates it, so ask this first.
   */
  int limitedCounters() {
    int count = 0;
    for (CounterGroup group : assertSucceeded().counters) {
      count += CounterGroupFactory.isFrameworkGroup(group.getName()) ? 0 : group.size();
    }
    return count;
  }

  long tasks(Route route) {
    return counter("Rust", route.counter);
  }

  Outcome assertSucceeded() {
    if (!hasSucceeded) {
      fail("The job failed: " + failure, failure);
    }
    return this;
  }

  /** Asserts that tasks took these direct routes, and no others. */
  Outcome assertRoutes(Route... routes) {
    assertEquals(List.of(routes), Arrays.stream(Route.ALL).filter(r -> tasks(r) > 0).toList());
    return this;
  }

  /** Asserts equal output files and record counters, and that no spill is left. */
  Outcome assertSameAs(Outcome oracle) {
    assertSucceeded().parts.assertSameAs(oracle.assertSucceeded().parts);
    return assertCountersAs(oracle, EQUAL_COUNTERS).assertNoSpillLeft();
  }

  Outcome assertCountersAs(Outcome oracle, List<? extends Enum<?>> names) {
    names.forEach(name -> assertEquals(oracle.counter(name), counter(name), name.name()));
    return this;
  }

  /** Asserts what the output files hold, in the order of their names. */
  Outcome assertText(String expected) {
    assertEquals(
        expected, new String(assertSucceeded().parts.joined().getBytes(ISO_8859_1), UTF_8));
    return this;
  }

  Outcome assertNoSpillLeft() {
    assertEquals(List.of(), intermediate.leftBehind);
    return this;
  }

  Outcome assertWarned(Object... phrases) {
    Command.assertContains(String.join("\n", warnings), phrases);
    return this;
  }

  /** Asserts that nothing was committed, and that the exception or its causes hold the phrases. */
  Outcome assertFailed(Object... phrases) {
    assertFalse(hasSucceeded, "The job succeeded");
    Command.assertContains(reasons(), phrases);
    assertEquals(Map.of(), parts.files());
    return this;
  }

  /** What the failed task threw, with its causes. */
  String reasons() {
    StringBuilder reasons = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      reasons.append(cause).append('\n');
    }
    return reasons.toString();
  }
}
