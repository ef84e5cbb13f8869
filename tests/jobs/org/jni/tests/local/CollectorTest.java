package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Step.COLLECTOR;
import static org.jni.tests.local.Step.SHUFFLE;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.streaming.PipeMapRunner;
import org.apache.hadoop.streaming.PipeMapper;
import org.apache.hadoop.streaming.PipeReducer;
import org.apache.hadoop.util.HeapSort;
import org.jni.NativeLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unchanged Java jobs on RustCollector and RustShuffle. */
class CollectorTest extends LocalTest {
  private static final String SMALL = Samples.prose(1, 500, 100);
  private static final String SPILLING = Samples.prose(2, 120_000, 5000);
  private static final Step BOTH = COLLECTOR.and(SHUFFLE);

  /** Words for no spill, for one, and for enough that the last merge combines again. */
  @ParameterizedTest
  @ValueSource(ints = {1000, 25_000, 120_000})
  void aJavaCombinerRunsOnEachRecord(int words) throws Exception {
    Outcome outcome =
        given(Samples.prose(3, words, 5000))
            .with(Plain.WORD_COUNT.and(reducers(3)))
            .compare(job -> {}, Plain.SUM_COMBINER.and(COLLECTOR))
            .assertRoutes(SORT);
    assertTrue(outcome.counter(COMBINE_INPUT_RECORDS) >= outcome.counter(MAP_OUTPUT_RECORDS));
  }

  @Test
  void aJavaCombinerMayReadItsValuesTwice() throws Exception {
    // Without a buffer, Hadoop keeps marked values in files that it never deletes.
    Step buffered =
        job -> job.getConfiguration().setInt(MRJobConfig.REDUCE_MARKRESET_BUFFER_SIZE, 1 << 20);
    given(SMALL)
        .with(Plain.WORD_COUNT.and(buffered))
        .compare(job -> {}, COLLECTOR.and(job -> job.setCombinerClass(RereadingCombiner.class)))
        .assertRoutes(SORT);
  }

  @Test
  void aJavaPartitionerAndGroupingComparator() throws Exception {
    Step job = Plain.WORD_COUNT.and(Groups.BY_FIRST_BYTE).and(reducers(3));
    given(SPILLING, SMALL).with(job).compare(j -> {}, BOTH).assertRoutes(SORT, MERGE);
  }

  @Test
  void theOldApiWithItsCombinerAndPartitioner() throws Exception {
    Step old =
        job -> {
          JobConf conf = (JobConf) job.getConfiguration();
          conf.setMapperClass(TokenCountMapper.class);
          conf.setCombinerClass(LongSumReducer.class);
          conf.setReducerClass(LongSumReducer.class);
          conf.setPartitionerClass(org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner.class);
          conf.setKeyFieldPartitionerOptions("-k1.1,1.2");
        };
    compareBoth(
        given(SPILLING), old.and(Plain.types(Text.class, LongWritable.class)).and(reducers(3)));
  }

  @Test
  void streamingWhichCollectsOnAnotherThread() throws Exception {
    Step streaming =
        job -> {
          JobConf conf = (JobConf) job.getConfiguration();
          conf.setMapRunnerClass(PipeMapRunner.class);
          conf.setMapperClass(PipeMapper.class);
          conf.setReducerClass(PipeReducer.class);
          conf.set("stream.map.streamprocessor", "/usr/bin/tr '\\040' '\\012'");
          conf.set("stream.reduce.streamprocessor", "/usr/bin/uniq -c");
        };
    compareBoth(
        given(SPILLING), streaming.and(Plain.types(Text.class, Text.class)).and(reducers(2)));
  }

  @Test
  void aRecordLargerThanTheBuffer() throws Exception {
    String huge = "z".repeat(3 << 20);
    Scenario given = given("a\n" + huge + "\nb\n" + huge + "!\nc").with(reducers(2));
    compareBoth(given, Plain.BANNER);
    given.compare(Plain.BANNER, rust("banner")).assertRoutes(Route.ALL);
    given.compare(Plain.WORD_COUNT, rust("wordcount")).assertRoutes(Route.ALL);
    given
        .compare(Plain.WORD_COUNT, Plain.WORD_COUNT.and(Plain.SUM_COMBINER).and(BOTH))
        .assertRoutes(SORT, MERGE);
  }

  @Test
  void severalLocalFolders() throws Exception {
    Step twoDisks =
        job -> {
          String local = job.getConfiguration().get(MRConfig.LOCAL_DIR);
          job.getConfiguration().set(MRConfig.LOCAL_DIR, local + "/0," + local + "/1");
        };
    Scenario given = given(SPILLING, SMALL, SMALL).with(Plain.WORD_COUNT);
    given.compare(job -> {}, twoDisks.and(COLLECTOR)).assertRoutes(SORT);
  }

  @Test
  void theNodeManagersGroupCanReadTheOutputUnderAnyUmask() throws Exception {
    Step listPermissions =
        Plain.reducer(
            (key, values, out) -> {
              try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(f -> f.toString().contains("file.out")).toList()) {
                  out.write(
                      PosixFilePermissions.toString(Files.getPosixFilePermissions(file)), null);
                }
              }
            });
    given("a")
        .set("fs.permissions.umask-mode", "077")
        .run(Plain.WORDS.and(listPermissions).and(COLLECTOR))
        .assertText("rw-r-----\n".repeat(2))
        .assertRoutes(SORT);
  }

  @Test
  void aKeyClassOfTheJobsOwn() throws Exception {
    assertSortedByRust(
        Plain.lines(
            Point.class,
            Text.class,
            (at, line, out) -> out.write(new Point((int) at.get(), 0), line)));
  }

  @Test
  void aSubclassOfAKnownKey() throws Exception {
    assertSortedByRust(
        Plain.lines(Name.class, Text.class, (at, line, out) -> out.write(new Name(line), line)));
  }

  @Test
  void aComparatorOfTheJobsOwn() throws Exception {
    assertSortedByRust(job -> job.setSortComparatorClass(LongWritable.DecreasingComparator.class));
    assertSortedByRust(
        Plain.WORD_COUNT.and(job -> job.setSortComparatorClass(KeyFieldBasedComparator.class)));
  }

  @Test
  void aValueThatIsNoWritable() throws Exception {
    String serializations =
        WritableSerialization.class.getName() + "," + JavaSerialization.class.getName();
    assertSortedByRust(
        Plain.lines(Text.class, String.class, (at, line, out) -> out.write(line, "value"))
            .and(set("io.serializations", serializations)));
  }

  @Test
  void aJobWithItsOwnSortGoesToHadoop() throws Exception {
    assertFallsBack(
        set(MRJobConfig.MAP_SORT_CLASS, HeapSort.class.getName()), MRJobConfig.MAP_SORT_CLASS);
  }

  @Test
  void soDoesAJobWhoseLibraryIsMissing() throws Exception {
    String missing = folder.resolve("libmissing.so").toString();
    assertFallsBack(Plain.WORD_COUNT.and(set(NativeLibrary.SETTING, missing)), missing);
  }

  @Test
  void aWrongClassOrPartitionFailsAsInHadoop() throws Exception {
    Scenario given = given(SMALL).with(Plain.WORD_COUNT).with(COLLECTOR);
    given
        .run(job -> job.setMapOutputKeyClass(LongWritable.class))
        .assertFailed("Type mismatch in key from map");
    given
        .run(job -> job.setMapOutputValueClass(IntWritable.class))
        .assertFailed("Type mismatch in value from map");
    given
        .run(reducers(2).and(job -> job.setPartitionerClass(OutOfRange.class)))
        .assertFailed("Illegal partition");
  }

  @Test
  void noSpillOutlivesAFailure() throws Exception {
    Scenario given = given(SPILLING + "\nlast").with(Plain.WORD_COUNT).with(BOTH);
    Step failingMapper =
        Plain.<LongWritable, Text>mapper(
            (offset, line, out) -> {
              Plain.emitWords(offset, line, out);
              if (line.toString().equals("last")) {
                throw new IOException("fault in mapper");
              }
            });
    Step failingReducer =
        Plain.reducer(
            (key, values, out) -> {
              throw new IOException("fault in reducer");
            });
    FailingCombiner.RUNS.set(0);
    assertCleanFailure(given.run(failingMapper), "fault in mapper");
    assertCleanFailure(
        given.run(job -> job.setCombinerClass(FailingCombiner.class)), "fault in combiner");
    assertCleanFailure(given.run(failingReducer), "fault in reducer");
    String limit = "mapreduce.task.spill.files.count.limit";
    assertCleanFailure(given.run(set(limit, 2)), limit);
  }

  @Test
  void aMapperCannotSwallowAFailedSpill() throws Exception {
    AtomicInteger swallowed = new AtomicInteger();
    Step careless =
        Plain.<LongWritable, Text>mapper(
            (offset, line, out) -> {
              try {
                Plain.emitWords(offset, line, out);
              } catch (IOException e) {
                swallowed.incrementAndGet();
              }
            });
    FailingCombiner.RUNS.set(0);
    Scenario given = given(SPILLING).with(Plain.WORD_COUNT).with(careless).with(COLLECTOR);
    assertCleanFailure(
        given.run(job -> job.setCombinerClass(FailingCombiner.class)), "fault in combiner");
    assertTrue(swallowed.get() > 0);
  }

  private static void assertCleanFailure(Outcome outcome, String reason) {
    assertFalse(outcome.assertFailed(reason).assertNoSpillLeft().intermediate.deleted.isEmpty());
  }

  private static void compareBoth(Scenario given, Step job) throws Exception {
    Outcome stock = given.run(job).assertRoutes();
    assertTrue(stock.counter(MAP_OUTPUT_RECORDS) > 0);
    given.run(job.and(COLLECTOR)).assertSameAs(stock).assertRoutes(SORT);
    given.run(job.and(BOTH)).assertSameAs(stock).assertRoutes(SORT, MERGE);
  }

  private void assertSortedByRust(Step job) throws Exception {
    given(SMALL).compare(job, job.and(BOTH)).assertRoutes(SORT, MERGE);
  }

  private void assertFallsBack(Step job, String reason) throws Exception {
    Outcome outcome = given(SMALL).compare(job, job.and(BOTH)).assertRoutes();
    assertEquals(
        2,
        outcome.warnings.stream().filter(line -> line.contains(reason)).count(),
        outcome.warnings::toString);
    outcome.assertWarned("RustCollector leaves this task to", "RustShuffle leaves this task to");
  }

  static final class Name extends Text {
    Name() {}

    Name(Text text) {
      super(text);
    }
  }

  static final class OutOfRange extends Partitioner<Text, LongWritable> {
    @Override
    public int getPartition(Text key, LongWritable value, int reducers) {
      return reducers;
    }
  }

  /** Sums the values twice, through mark and reset, and emits half. */
  static final class RereadingCombiner extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      MarkableIterator<LongWritable> values = new MarkableIterator<>(counts.iterator());
      long sum = values.next().get();
      values.mark();
      while (values.hasNext()) {
        sum += values.next().get();
      }
      values.reset();
      while (values.hasNext()) {
        sum += values.next().get();
      }
      context.write(word, new LongWritable(sum / 2));
    }
  }

  /** Fails once, in the second spill. */
  static final class FailingCombiner extends Reducer<Text, LongWritable, Text, LongWritable> {
    static final AtomicInteger RUNS = new AtomicInteger();

    @Override
    protected void cleanup(Context context) throws IOException {
      if (RUNS.incrementAndGet() == 2) {
        throw new IOException("fault in combiner");
      }
    }
  }
}
