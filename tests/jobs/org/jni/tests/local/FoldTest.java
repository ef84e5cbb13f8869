package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fold table and the sorter, within a budget of one megabyte. */
class FoldTest extends LocalTest {
  @Test
  void aTableWithRoomLeavesOneRecordForEachKey() throws Exception {
    Outcome outcome = countWords(Samples.prose(1, 50_000, 1000));
    assertEquals(50_000, outcome.counter(COMBINE_INPUT_RECORDS));
    assertEquals(1000, outcome.counter(COMBINE_OUTPUT_RECORDS));
    assertEquals(1000, outcome.counter(REDUCE_INPUT_RECORDS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"w", "a-word-too-long-to-lie-in-the-table's-own-entry-"})
  void aFullTableDrainsAndFoldsOn(String stem) throws Exception {
    Outcome outcome = countWords(lines(40_000, (stem + "%1$d ").repeat(3)).repeat(2));
    assertEquals(outcome.counter(MAP_OUTPUT_RECORDS), outcome.counter(COMBINE_INPUT_RECORDS));
    assertTrue(outcome.counter(COMBINE_OUTPUT_RECORDS) >= 2 * outcome.counter(REDUCE_INPUT_GROUPS));
  }

  @Test
  void foldingPausesWhileItMergesLittleAndThenResumes() throws Exception {
    Outcome distinct = countWords(lines(100_000, "w%d"));
    assertTrue(distinct.counter(COMBINE_INPUT_RECORDS) < 50_000);
    Outcome repeating = countWords(lines(30_000, "w%d") + "a b c d e f g h\n".repeat(60_000));
    assertTrue(repeating.counter(REDUCE_INPUT_RECORDS) < repeating.counter(MAP_OUTPUT_RECORDS) / 2);
  }

  @Test
  void valuesOnTheHeapCountAgainstTheBudget() throws Exception {
    Step java =
        Plain.lines(
                Text.class,
                Text.class,
                (offset, line, out) -> {
                  for (String word : line.toString().split(" ")) {
                    out.write(new Text(word), line);
                  }
                })
            .and(
                Plain.<Text, Text>reducer(
                    (word, lines, out) -> {
                      Text most = new Text();
                      lines.forEach(
                          line -> most.set(line.compareTo(most) > 0 ? line : new Text(most)));
                      out.write(word, most);
                    }));
    Scenario given = given(lines(4000, "w%d common " + "x".repeat(2000)));
    Fixtures.Memory before = Fixtures.memory();
    given.compare(java, rust("greatest-line")).assertRoutes(Route.ALL);
    Fixtures.assertPeakSince(before, 2 << 20);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void oneRecordEmitsTenMillionPairsInFlatMemory(int reducers) throws Exception {
    Scenario given =
        given("10000000")
            .with(reducers(reducers))
            .set("mapreduce.task.io.sort.mb", 32)
            .with(rust("fan-out"));
    Fixtures.Memory before = Fixtures.memory();
    Outcome outcome = given.run(job -> job.setOutputFormatClass(NullOutputFormat.class));
    assertEquals(10_000_000, outcome.counter(MAP_OUTPUT_RECORDS));
    Fixtures.assertPeakSince(before, (1 + 32 * reducers) << 20);
  }

  private Outcome countWords(String text) throws Exception {
    return given(text)
        .with(reducers(2))
        .compare(Plain.WORD_COUNT, rust("wordcount"))
        .assertRoutes(Route.ALL);
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(format::formatted)
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
