package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_OUTPUT_RECORDS;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.CombineSequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedPartitioner;
import org.apache.hadoop.util.Progressable;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.jni.pipes.PipesJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures' jobs in a child process, with Hadoop's Pipes classes as the parent. */
class PipesTest extends LocalTest {
  private static final File EXECUTABLE =
      new File(new File(System.getProperty("test.library.fixtures")).getParent(), "fixtures-pipes");

  /** More than the sockets' buffers hold, so that a parent which stops reading would hang. */
  private static final String MANY_LINES = ("x".repeat(1000) + "\n").repeat(30_000);

  @BeforeAll
  static void silenceHadoopsPingThread() {
    Logger.getLogger("org.apache.hadoop.mapred.pipes").setLevel(Level.OFF);
  }

  @Test
  void wordCountWithATableThatFillsAndWithAnEmptyPartition() throws Exception {
    Scenario given = given(Samples.prose(1, 150_000, 90_000), "", "a").with(reducers(3));
    Outcome outcome = compare(given, Plain.WORD_COUNT, "wordcount");
    assertTrue(outcome.counter(COMBINE_INPUT_RECORDS) > 0);
    compare(given("a a").with(reducers(3)), Plain.WORD_COUNT, "wordcount");
  }

  @ParameterizedTest
  @EnumSource
  void everyClassOfKeyHasJavasOrderPartitionAndText(KeyClass keys) throws Exception {
    Random random = new Random(1);
    Scenario given = given().with(reducers(2));
    given.records(
        "records",
        keys.type,
        LongWritable.class,
        file -> {
          for (int count = 0; count < 2000; count++) {
            // Java 17 prints some floats with more digits than later releases, but none of these.
            double eighths = random.nextInt(-999, 999) / 8.0 * (count % 9 == 0 ? 0 : 1);
            Writable key =
                switch (keys) {
                  case FLOAT -> new FloatWritable((float) eighths);
                  case DOUBLE -> new DoubleWritable(eighths * 1e6);
                  default -> keys.values.apply(random);
                };
            file.append(key, new LongWritable(random.nextInt()));
          }
        });
    if (keys == KeyClass.NULL) {
      given.set("mapreduce.output.textoutputformat.separator", "${env.NONE:-}");
    }
    Step java = Plain.types(keys.type, LongWritable.class).and(Plain.SUM);
    compare(given, java, "sum-" + keys.type.getSimpleName());
  }

  @Test
  void aSecondarySortGroupsAcrossHadoopsKeys() throws Exception {
    Step java =
        Plain.lines(
                VocabularyTest.Entry.class,
                Text.class,
                (at, line, out) -> out.write(new VocabularyTest.Entry(line), line))
            .and(job -> job.setGroupingComparatorClass(VocabularyTest.ByName.class))
            .and(
                Plain.<VocabularyTest.Entry, Text>reducer(
                    (key, lines, out) -> {
                      StringBuilder numbers = new StringBuilder();
                      lines.forEach(line -> numbers.append(key.number).append(';'));
                      out.write(key.name, numbers);
                    }));
    compare(namesAndNumbers().with(reducers(3)), java, "secondary-sort");
  }

  /** VocabularyTest and FilesTest compare these jobs with plain Java. */
  @ParameterizedTest
  @ValueSource(strings = {"ranges", "tuples", "by-length", "origins", "whole-files"})
  void structsTuplesPartitionersAndFilesAreAsInTheJvm(String job) throws Exception {
    Scenario given = job.equals("origins") ? given("a", "b") : namesAndNumbers();
    compare(given.with(reducers(3)), rust(job), job);
  }

  @Test
  void hadoopsOwnPartitionerMayReadATextKey() throws Exception {
    Scenario given = given(Samples.prose(2, 3000, 500)).with(reducers(3));
    given.with(job -> job.setPartitionerClass(KeyFieldBasedPartitioner.class));
    given.set(KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, "-k1.1,1.1");
    compare(given, Plain.WORD_COUNT, "wordcount");
  }

  @Test
  void aJavaComparatorAndCombinerNeedTheTrueClasses() throws Exception {
    Scenario given = given("2\n3");
    given.with(job -> job.setSortComparatorClass(LongWritable.DecreasingComparator.class));
    Step combiner = set("mapred.combiner.class", LongSumReducer.class.getName());
    given.run(combiner.and(pipes("fan-out"))).assertText("2\t2\n1\t2\n0\t0\n");
    given.run(asText("fan-out")).assertFailed("LongWritable encoded as Text", "comparator");
  }

  @Test
  void underAJavaComparatorEachValueHasItsOwnKey() throws Exception {
    Step grouping = job -> job.setGroupingComparatorClass(ByInitial.class);
    Scenario given = given("ab 2\nb 3\naa 1\nb 3");
    Outcome outcome = given.run(grouping.and(pipes("keys-by-name")));
    assertSame(given.run(grouping.and(rust("keys-by-name"))), outcome);
    outcome.assertText("aa=1;ab=2;\nb=3;b=3;\n");

    Step sorting = job -> job.setSortComparatorClass(ByInitial.class);
    String lines = given.run(sorting.and(pipes("by-name"))).assertSucceeded().parts.joined();
    assertEquals(List.of("aa\t1", "ab\t2", "b\t3", "b\t3"), lines.lines().sorted().toList());

    // As under `hadoop pipes`, nothing of ours stands in for these comparators.
    for (Step late : List.of(grouping, sorting)) {
      given.run(pipes("by-name").and(late)).assertFailed("each value's own key", "ByInitial");
    }
  }

  @Test
  void aSecondarySortKeepsItsGroupsUnderAJavaSortComparator() throws Exception {
    given("a 1\nb 5\na 2")
        .with(job -> job.setSortComparatorClass(Descending.class))
        .run(pipes("secondary-sort"))
        .assertText("b\t5;\na\t2;1;\n");
  }

  @Test
  void structKeysSortFieldByField() throws Exception {
    Scenario given = given("b 1\naa 1\nb -1\nb 200\nb -2\nb 1");
    for (Step route : List.of(pipes("count-entries"), asText("count-entries"))) {
      given.run(route).assertText("aa 1\t1\nb -2\t1\nb -1\t1\nb 1\t2\nb 200\t1\n");
    }
    compare(namesAndNumbers().with(reducers(3)), rust("count-entries"), "count-entries");
    given
        .set("mapred.combiner.class", IdentityReducer.class.getName())
        .run(pipes("count-entries"))
        .assertFailed("to sort its struct keys", "mapred.combiner.class");
  }

  @ParameterizedTest
  @ValueSource(classes = {SequenceFileInputFormat.class, CombineSequenceFileInputFormat.class})
  void sequenceFilesRecordAndCheckTheirLayouts(Class<?> format) throws Exception {
    Path stored = folder.resolve("stored");
    given("b 1\na -2")
        .set(FileOutputFormat.OUTDIR, stored.toUri())
        .set(FileOutputFormat.COMPRESS, true)
        .run(pipes("store-entries"));
    Scenario given = given().set(FileInputFormat.INPUT_DIR, stored.toUri());
    given.set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, format.getName());
    given.run(pipes("read-entries")).assertText("a\t-2\nb\t1\n");
    for (Step route : List.of(pipes("misread-entries"), rust("misread-entries"))) {
      given.run(route).assertFailed("part-00000", "tuple(i64, i64)", "tuple(i64, f64)");
    }
  }

  @Test
  void onePathOnTwoFileSystems() throws Exception {
    Scenario given = given().file("left", "a 5").file("right", "a 3");
    String path = given.local("left").toString();
    given.set("fs.viewfs.mounttable.other.linkFallback", folder.resolve("other").toUri());
    Path twin = Path.of(folder.resolve("other") + path);
    Files.createDirectories(twin.getParent());
    Files.move(given.local("right"), twin);
    given.set(FileInputFormat.INPUT_DIR, "file:" + path + ",viewfs://other" + path);
    given.run(pipes("difference")).assertText("a\t2\n");
  }

  /** Local mode sets it to 1 later, so only ClusterTest can count the tasks. */
  @Test
  void theUsersNumberOfMapsIsKept() throws Exception {
    for (Map.Entry<Step, Integer> expected :
        Map.<Step, Integer>of(job -> {}, 1, set(MRJobConfig.NUM_MAPS, 2), 2).entrySet()) {
      Job job = Job.getInstance(Fixtures.settings());
      expected.getKey().and(pipes("lines")).apply(job);
      assertEquals(expected.getValue(), job.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 0));
    }
  }

  @Test
  void aSettingMayUseASystemProperty() throws Exception {
    String expected = "test.system\t" + System.getProperty("os.name") + "\n";
    given("test.system").set("test.system", "${os.name}").run(pipes("names")).assertText(expected);
  }

  @Test
  void aMapOnlyJobAndItsNullKey() throws Exception {
    Scenario given = given("b\ta\n\n😀");
    compare(given, Plain.COPY, "lines");
    given.run(pipes("values")).assertText("b\ta\n\n😀\n");
    given.run(asText("values")).assertFailed("stray separator");
  }

  @Test
  void aUsersOwnWritableInSequenceFiles() throws Exception {
    Scenario given = given().with(reducers(2));
    given.with(job -> job.setOutputFormatClass(SequenceFileOutputFormat.class));
    given.records(
        "points",
        Text.class,
        Point.class,
        file -> {
          for (int count = 0; count < 100; count++) {
            file.append(new Text(), new Point(count % 7 - 3, count % 5));
          }
        });
    assertSame(given.run(rust("mirror")), given.run(pipes("mirror")));
    given.run(asText("mirror")).assertFailed("only Java can sort " + Point.class.getName());
  }

  @Test
  void eachOfSeveralInputsGetsItsMapper() throws Exception {
    Scenario given =
        given().file("left, 1", "a 1\nb 2").file("right1", "a 3").file("right2", "c 4");
    given.run(inputs(given, "left, 1", "{right}*")).assertText("a\t-2\nb\t2\nc\t-4\n");
    given.run(inputs(given, "*", "right1")).assertFailed("right1 must belong to exactly one");
    given.run(pipes("difference")).assertFailed("one input path for each of", "plus");
  }

  @Test
  void settingsCountersAndSideFiles() throws Exception {
    String name = "test.😀";
    Scenario names = given(name + "\nunset").set(name, "<${test.other}>").set("test.other", "é");
    Outcome outcome = names.run(pipes("names")).assertText(name + "\t<é>\nunset\t\n");
    assertEquals(1, outcome.counter("Test", name));
    outcome = given("999\n".repeat(1001)).run(pipes("counting")).assertText("cleaned up\n");
    assertEquals(1_000_000, outcome.counter("Test", "TICKS"));

    Path words = Files.writeString(folder.resolve("it's a list.txt"), "the\n");
    given("the cat")
        .with(job -> job.addCacheFile(words.toUri()))
        .set("test.side.file", words.getFileName())
        .run(pipes("stop-words"))
        .assertText("cat\t1\n");
  }

  @Test
  void badRecordsAreSkippedUpToTheLimit() throws Exception {
    Scenario given = given("1\nx\n2\ny").with(pipes("numbers"));
    Outcome outcome = given.run(set("rust.bad.records.limit", 2)).assertText("all\t2\nsum\t3\n");
    assertEquals(2, outcome.counter("Rust", "BAD_RECORDS"));
    given.run(set("rust.bad.records.limit", 1)).assertFailed("record 4 (key 6)", "/text0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapper setup", "mapper record", "fold", "reducer setup", "reducer drop"})
  void aPanicIsTheTasksFailure(String stage) throws Exception {
    Scenario given = given("a a\nlast\n" + MANY_LINES.substring(0, 1_000_000));
    given.set("test.stage", stage).set("test.panics", true);
    given.run(pipes("faulty")).assertFailed("panic: fault in " + stage, "faults.rs:");
  }

  @Test
  void aCrashFailsTheTaskAndSparesTheJvm() throws Exception {
    given("a").run(pipes("crash")).assertFailed("the Pipes child crashed or was killed");
  }

  @Test
  void whatPipesCannotDoIsNoBadRecord() throws Exception {
    Scenario given = given("a -1").set("rust.bad.records.limit", 9).set("test.path", "/words");
    given.run(pipes("triage")).assertFailed("Pipes has no named outputs", "negative");
    given.run(pipes("stop-words")).assertFailed("cannot open the Hadoop path /words", "-files");
    given.run(pipes("sum-Text")).assertFailed("but the records are");
  }

  @Test
  void aFailureOnJavasSideEndsTheTask() throws Exception {
    given(MANY_LINES)
        .set("mapred.output.format.class", FullDisk.class.getName())
        .run(pipes("lines"))
        .assertFailed("disk full");
    Scenario damaged = given();
    Files.writeString(damaged.local("text.gz"), "This is plain text.");
    damaged.run(pipes("wordcount")).assertFailed("not a gzip file");
  }

  @Test
  void aCopyOfTheConfigurationServesTheSameJobOrAnother() throws Exception {
    Scenario given = given("b a\na");
    Outcome first = given.run(pipes("lines"));
    given.runOn(first.settings, job -> {}).assertSameAs(first);
    for (Step second : List.of(pipes("wordcount"), Step.rust("wordcount"))) {
      Step job = Step.reducers(2).and(second);
      given.runOn(first.settings, job).assertSameAs(given.run(job));
    }
  }

  private static Step pipes(String name) {
    return job -> PipesJob.configure(job, EXECUTABLE, name);
  }

  /** With every field a Text, as {@code hadoop pipes} has it. */
  private static Step asText(String name) {
    return pipes(name).and(Plain.types(Text.class, Text.class));
  }

  private static Step inputs(Scenario given, String plus, String minus) {
    return pipes("difference")
        .and(job -> FileInputFormat.setInputPaths(job, given.input(plus), given.input(minus)));
  }

  /** Runs the job with its own classes and as Text, and returns the first of these outcomes. */
  private static Outcome compare(Scenario given, Step oracle, String job) throws Exception {
    Outcome expected = given.run(oracle);
    assertSame(expected, given.run(asText(job)));
    return assertSame(expected, given.run(pipes(job)));
  }

  /** The old API names its files differently. */
  private static Outcome assertSame(Outcome expected, Outcome found) {
    assertEquals(
        List.copyOf(expected.assertSucceeded().parts.files().values()),
        List.copyOf(found.assertSucceeded().parts.files().values()));
    return found.assertCountersAs(
        expected,
        List.of(MAP_INPUT_RECORDS, MAP_OUTPUT_RECORDS, REDUCE_INPUT_GROUPS, REDUCE_OUTPUT_RECORDS));
  }

  private Scenario namesAndNumbers() throws IOException {
    Random random = new Random(2);
    StringBuilder lines = new StringBuilder();
    for (int count = 0; count < 5000; count++) {
      lines.append("é\0".repeat(random.nextInt(3))).append(random.nextInt(40));
      lines.append(' ').append(KeyClass.LONG.values.apply(random)).append('\n');
    }
    return given(lines.toString());
  }

  static final class ByInitial extends WritableComparator {
    ByInitial() {
      super(Text.class, true);
    }

    @Override
    public int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
      return a[aAt + 1] - b[bAt + 1];
    }
  }

  static final class Descending extends BytesWritable.Comparator {
    @Override
    public int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
      return super.compare(b, bAt, bLength, a, aAt, aLength);
    }
  }

  static final class FullDisk extends TextOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(
        FileSystem fs, JobConf job, String name, Progressable progress) {
      return new RecordWriter<>() {
        @Override
        public void write(Object key, Object value) throws IOException {
          throw new IOException("disk full");
        }

        @Override
        public void close(Reporter reporter) {}
      };
    }
  }
}
