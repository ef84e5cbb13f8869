package org.jni.tests.local;

import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.COLLECTOR;
import static org.jni.tests.local.Step.SHUFFLE;
import static org.jni.tests.local.Step.rustReducer;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MROutputFiles;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Java jobs that lean on details of Hadoop's own collector and shuffle. */
class UnchangedJobsTest extends LocalTest {
  private static final Step BOTH = COLLECTOR.and(SHUFFLE);
  private static final String SPILLING = Samples.prose(1, 80_000, 1000);
  private static final ThreadLocal<Text> SCRATCH = ThreadLocal.withInitial(Text::new);

  @Test
  void aValueThatReadsToItsEnd() throws Exception {
    Scenario given = given("a\nbb\nccc\n").with(Plain.types(LongWritable.class, Tail.class));
    compareBoth(
        given,
        job -> {
          JobConf old = (JobConf) job.getConfiguration();
          old.setMapperClass(OldTails.class);
          old.setReducerClass(IdentityReducer.class);
        });
    compareBoth(
        given, Plain.<LongWritable, Text>mapper((at, line, out) -> out.write(at, new Tail(line))));
  }

  @Test
  void aGroupingComparatorThatIgnoresItsOffsets() throws Exception {
    Step sumUnderFirstKey =
        Plain.<Text, LongWritable>reducer(
            (key, ones, out) -> out.write(new Text(key), new LongWritable(Plain.sum(ones))));
    Scenario given =
        given("ant bee ape cow\nbat asp cat", "bug auk")
            .with(Plain.WORDS.and(job -> job.setGroupingComparatorClass(SecondByteOfArray.class)));
    compareBoth(given, sumUnderFirstKey).assertText("ant\t4\nbat\t3\ncat\t2\n");
    given.compare(sumUnderFirstKey, rustReducer("sum-reducer")).assertRoutes(SORT, MERGE, WRITE);
  }

  @ParameterizedTest
  @EnumSource(names = {"MAP_OUTPUT_RECORDS", "MAP_OUTPUT_BYTES"})
  void aMapperThatReadsItsOutputCounter(TaskCounter counter) throws Exception {
    Step untilTheCounterIsFifty =
        Plain.lines(
            LongWritable.class,
            LongWritable.class,
            (at, line, out) -> {
              long soFar = out.getCounter(counter).getValue();
              if (soFar < 50) {
                out.write(at, new LongWritable(soFar));
              }
            });
    compareBoth(given("a\n".repeat(1000)), untilTheCounterIsFifty);
  }

  @Test
  void aThreadLocalThatMapperAndCombinerShare() throws Exception {
    Step tenOfEach =
        Plain.lines(
            Text.class,
            LongWritable.class,
            (at, line, out) -> {
              SCRATCH.get().set(line);
              for (int copy = 0; copy < 10; copy++) {
                out.write(SCRATCH.get(), new LongWritable(1));
              }
            });
    compareBoth(
        given(Samples.prose(2, 12_000, 1000).replace(' ', '\n')),
        tenOfEach.and(Plain.SUM).and(job -> job.setCombinerClass(ScratchSum.class)));
  }

  /** The output fills one of our two buffers, but not the share at which Hadoop's one spills. */
  @Test
  void aCombinerRunsOnTheMappersThreadWhereHadoopsWould() throws Exception {
    Step marking =
        Plain.lines(
            Text.class,
            LongWritable.class,
            (at, line, out) -> {
              SCRATCH.get().set("of the mapper");
              out.write(line, new LongWritable(1));
            });
    compareBoth(
        given("word\n".repeat(24_000)),
        marking.and(Plain.SUM).and(job -> job.setCombinerClass(SumOnMappersThread.class)));
  }

  @Test
  void encryptedSpillsOfAMapperThatEmitsAsAnotherUser() throws Exception {
    UserGroupInformation other = UserGroupInformation.createRemoteUser("other");
    compareEncrypted(
        (at, line, out) ->
            other.doAs(
                (PrivilegedExceptionAction<Void>)
                    () -> {
                      Plain.emitWords(at, line, out);
                      return null;
                    }));
  }

  @Test
  void encryptedSpillsOfAMapperThatEmitsFromAPool() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try {
      // Its thread starts here, and so is not the task's user's.
      pool.submit(() -> {}).get();
      compareEncrypted(
          (at, line, out) -> {
            Callable<Void> emit =
                () -> {
                  Plain.emitWords(at, line, out);
                  return null;
                };
            try {
              pool.submit(emit).get();
            } catch (ExecutionException e) {
              throw new IOException(e);
            }
          });
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void compressedOutputOnADiskTooSmallForItUncompressed() throws Exception {
    Text padding = new Text("x".repeat(1000));
    Scenario given =
        given("a\n".repeat(6000))
            .set(MRJobConfig.MAP_OUTPUT_COMPRESS, true)
            .set(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, Lz4Codec.class.getName())
            .set(MRJobConfig.IO_SORT_FACTOR, 3)
            .set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, TwoMegabytesFree.class.getName());
    compareBoth(
        given,
        Plain.lines(LongWritable.class, Text.class, (at, line, out) -> out.write(at, padding)));
  }

  /** Our own counters may have no room here, so the job without the user's shows the route. */
  @ParameterizedTest
  @CsvSource({"1, false", "0, false", "1, true"})
  void aJobWhoseCountersNearlyReachTheLimit(int spare, boolean shuffles) throws Exception {
    Step ours = shuffles ? BOTH : COLLECTOR;
    Scenario given = given("a");
    int room = Limits.getCountersMax() - given.run(counting(0)).limitedCounters();
    assertThrows(LimitExceededException.class, () -> given.run(counting(room + 1)));
    assertEquals(1, given.run(counting(0).and(ours)).tasks(SORT));

    Outcome stock = given.run(counting(room - spare));
    assertEquals(Limits.getCountersMax() - spare, stock.limitedCounters());
    Outcome outcome = given.run(counting(room - spare).and(ours)).assertSameAs(stock);
    for (int number = 0; number < room - spare; number++) {
      assertEquals(1, outcome.counter("Test", "C" + number));
    }
  }

  /** Hadoop promises such a thread nothing. It may fail, but must not read freed memory. */
  @Test
  void aCombinerWhoseThreadOutlivesItsCall() throws Exception {
    Scenario given = given(SPILLING).with(Plain.WORD_COUNT);
    Step lingering = job -> job.setCombinerClass(LingeringCombiner.class);
    Outcome stock = given.run(lingering);
    LingeringCombiner.CALLS.clear();
    given.run(lingering.and(BOTH)).assertSameAs(stock).assertRoutes(SORT, MERGE);

    Set<String> words = new HashSet<>(List.of(SPILLING.split("\\s")));
    assertFalse(LingeringCombiner.CALLS.isEmpty());
    for (Reducer<Text, ?, ?, ?>.Context call : LingeringCombiner.CALLS) {
      assertTrue(words.containsAll(keysUntilFailure(call)));
    }
    LingeringCombiner.CALLS.clear();
  }

  private static Set<String> keysUntilFailure(Reducer<Text, ?, ?, ?>.Context call)
      throws InterruptedException {
    Set<String> keys = new HashSet<>();
    try {
      while (call.nextKeyValue()) {
        keys.add(call.getCurrentKey().toString());
      }
      return keys;
    } catch (IOException | IllegalStateException refusal) {
      return keys;
    }
  }

  private static Step counting(int counters) {
    return Plain.lines(
        Text.class,
        LongWritable.class,
        (at, line, out) -> {
          IntStream.range(0, counters).forEach(n -> out.getCounter("Test", "C" + n).increment(1));
          out.write(line, at);
        });
  }

  /** As on YARN, only the task's user has the key. */
  private void compareEncrypted(Plain.MapStep<LongWritable, Text> mapper) throws Exception {
    Scenario given =
        given(SPILLING.replace('\n', ' ')).set(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true);
    Step job = Plain.WORD_COUNT.and(Plain.mapper(mapper));
    UserGroupInformation.createRemoteUser("task")
        .doAs((PrivilegedExceptionAction<Outcome>) () -> compareBoth(given, job));
  }

  private static Outcome compareBoth(Scenario given, Step job) throws Exception {
    return given.compare(job, job.and(BOTH)).assertRoutes(SORT, MERGE);
  }

  /** Text with no length before it. */
  static final class Tail implements Writable {
    private final StringBuilder text = new StringBuilder();

    Tail() {}

    Tail(Text line) {
      text.append(line);
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeBytes(text.toString());
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      text.setLength(0);
      text.append(in.readLine());
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }

  static final class OldTails extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, LongWritable, Tail> {
    @Override
    public void map(
        LongWritable at, Text line, OutputCollector<LongWritable, Tail> out, Reporter reporter)
        throws IOException {
      out.collect(at, new Tail(line));
    }
  }

  /** A short Text's first letter, if the Text starts its array. */
  static final class SecondByteOfArray extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Byte.compare(a[1], b[1]);
    }
  }

  static final class ScratchSum extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      SCRATCH.get().set(word);
      context.write(SCRATCH.get(), new LongWritable(Plain.sum(counts)));
    }
  }

  /** Drops its first record, and leaves the rest for whoever takes its context. */
  static final class LingeringCombiner extends Reducer<Text, LongWritable, Text, LongWritable> {
    static final List<Context> CALLS = new CopyOnWriteArrayList<>();

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      context.nextKeyValue();
      CALLS.add(context);
    }
  }

  /** Refuses a larger file, as Hadoop does when no local folder has the room. */
  static final class TwoMegabytesFree extends MROutputFiles {
    @Override
    public Path getOutputFileForWrite(long size) throws IOException {
      return super.getOutputFileForWrite(fitting(size));
    }

    @Override
    public Path getSpillFileForWrite(int number, long size) throws IOException {
      return super.getSpillFileForWrite(number, fitting(size));
    }

    private static long fitting(long size) throws IOException {
      if (size > 2 << 20) {
        throw new IOException("No room for " + size + " bytes");
      }
      return size;
    }
  }

  static final class SumOnMappersThread extends LongSumReducer<Text> {
    @Override
    protected void setup(Context context) {
      assertEquals("of the mapper", SCRATCH.get().toString());
    }
  }
}
