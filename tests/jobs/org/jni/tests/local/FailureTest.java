package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.MAP_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jni.RustException;
import org.jni.RustMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure is a failed task with a reason, which commits nothing and leaves nothing. */
class FailureTest extends LocalTest {
  private static final String LIMIT = "rust.bad.records.limit";
  private static final IOException DISK_FULL = new IOException("disk full");
  private static final Step GENERAL_READ = set("textinputformat.record.delimiter", "\n");

  /** A thousand lines of "1", but for three that are no numbers. The first is at byte 200. */
  private static final String THREE_BAD =
      IntStream.range(0, 1000)
          .mapToObj(n -> n % 400 == 100 ? "x\n" : "1\n")
          .collect(Collectors.joining());

  @ParameterizedTest
  @CsvSource({
    "mapper setup, in setup",
    "mapper record, at byte 6 of",
    "mapper cleanup, in cleanup",
    "reducer setup, in setup",
    "reducer record, at key \"last\"",
    "reducer cleanup, in cleanup"
  })
  void anErrorOrPanicNamesTheJobThePlaceAndTheLine(String stage, String place) throws Exception {
    Scenario given = faulty(stage);
    assertRustFails(given, job -> {}, "fault in " + stage, place);
    assertRustFails(given, set("test.panics", true), "panic: fault in " + stage, place);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapper drop", "reducer drop", "fold"})
  void soDoesAPanicInDropOrInAFold(String stage) throws Exception {
    Scenario given = faulty(stage);
    assertRustFails(given, set("test.panics", true), "panic: fault in " + stage, "faulty");
    given.run(set("test.stage", "none")).assertText("a\t2\nb\t1\nlast\t1\n");
  }

  @Test
  void aPanicInTheCombinerOfAJavaMapper() throws Exception {
    Step poison =
        Plain.lines(
            Text.class,
            LongWritable.class,
            (at, line, out) -> out.write(line, new LongWritable(-1)));
    for (Step sort : new Step[] {job -> {}, Step.STOCK_SORT}) {
      given("a\na")
          .run(sort.and(poison).and(Step.rustReducer("faulty")))
          .assertFailed("panic: fault in fold", "faults.rs:");
    }
  }

  @Test
  void aRustMapperLeavesNoSpillWhenItFails() throws Exception {
    Scenario given = given(Samples.prose(1, 100_000, 90_000) + "\nlast").with(rust("faulty"));
    Outcome outcome = given.run(set("test.stage", "mapper record")).assertFailed("fault in mapper");
    assertTrue(outcome.assertNoSpillLeft().intermediate.deleted.contains("spill0.out"));
  }

  @Test
  void integerOverflowFailsTheTask() throws Exception {
    String most = Long.MAX_VALUE + "\n";
    given(most + most).run(rust("numbers")).assertFailed("overflow");
    given(most, most).run(rust("numbers")).assertFailed("overflow", "at key \"sum\"");
    given(most + most)
        .run(Step.rustMapper("numbers").and(Step.rustReducer("sum-reducer")))
        .assertFailed("overflow");
  }

  @Test
  void theFirstBadRecordFailsTheTaskAndIsLocated() throws Exception {
    Scenario given = given(THREE_BAD).with(rust("numbers"));
    given.run(job -> {}).assertFailed("at byte 200 of", "/text0", "\"x\" is no i64", "faults.rs:");
    given.run(GENERAL_READ).assertFailed("record 101 (key 200)", "/text0", "\"x\" is no i64");
  }

  @Test
  void badRecordsWithinTheLimitAreSkippedWhole() throws Exception {
    Scenario given = given(THREE_BAD).with(rust("numbers"));
    for (Step route : new Step[] {set(LIMIT, 5), set(LIMIT, 3).and(GENERAL_READ)}) {
      Outcome outcome = given.run(route).assertText("all\t997\nsum\t997\n");
      assertEquals(3, outcome.counter("Rust", "BAD_RECORDS"));
      assertEquals(1000, outcome.counter(MAP_INPUT_RECORDS));
      assertEquals(2 * 997, outcome.counter(MAP_OUTPUT_RECORDS));
    }
    given.run(set(LIMIT, 5).and(reducers(0))).assertText("all\t1\nsum\t1\n".repeat(997));
    given.run(set(LIMIT, 2)).assertFailed("more than 2 bad records", LIMIT, "at byte 1800 of");
  }

  @Test
  void aPanicIsNoBadRecordAndABadLimitIsAnError() throws Exception {
    faulty("mapper record").set(LIMIT, 5).run(set("test.panics", true)).assertFailed("panic");
    given("1").set(LIMIT, "many").run(rust("numbers")).assertFailed(LIMIT, "many");
  }

  @ParameterizedTest
  @ValueSource(strings = {"careless", "banner"})
  void aJavaExceptionPassesIntactEvenIfRustIgnoresIt(String name) throws Exception {
    Scenario given = given("a line\n".repeat(10)).set(LIMIT, 100);
    Outcome outcome = given.run(rust(name).and(job -> job.setOutputFormatClass(FullDisk.class)));
    assertSame(DISK_FULL, outcome.assertFailed().failure);
  }

  @Test
  void aThousandFailedWritesLeaveNoNativeState() throws Exception {
    FileSplit split = new FileSplit(given("a b c d e f").input("text0"), 0, 11, null);
    JobConf conf = new JobConf(Fixtures.settings());
    conf.set(RustMapper.JOB, "wordcount");
    Fixtures.Memory before = Fixtures.memory();
    for (int run = 0; run < 1000; run++) {
      try (LineRecordReader reader = new LineRecordReader()) {
        var context =
            new WrappedMapper<LongWritable, Text, Object, Object>()
                .getMapContext(
                    new MapContextImpl<>(
                        conf,
                        new TaskAttemptID(),
                        reader,
                        new FullDisk().getRecordWriter(null),
                        null,
                        new TaskAttemptContextImpl.DummyReporter(),
                        split));
        reader.initialize(split, context);
        var mapper = new RustMapper<LongWritable, Text, Object, Object>();
        assertSame(DISK_FULL, assertThrows(IOException.class, () -> mapper.run(context)));
      }
    }
    Fixtures.assertNothingLeftSince(before);
  }

  private Scenario faulty(String stage) throws IOException {
    return given("a b a\nlast").with(rust("faulty")).set("test.stage", stage);
  }

  private static void assertRustFails(Scenario given, Step step, String message, String place)
      throws Exception {
    Fixtures.Memory before = Fixtures.memory();
    Outcome outcome = given.run(step).assertFailed("Rust job faulty", message, place, "faults.rs:");
    assertInstanceOf(RustException.class, outcome.failure);
    Fixtures.assertNothingLeftSince(before);
  }

  /** Fails its fifth write, and no other. */
  static final class FullDisk extends TextOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task) {
      return new RecordWriter<>() {
        private int writes;

        @Override
        public void write(Object key, Object value) throws IOException {
          if (++writes == 5) {
            throw DISK_FULL;
          }
        }

        @Override
        public void close(TaskAttemptContext context) {}
      };
    }
  }
}
