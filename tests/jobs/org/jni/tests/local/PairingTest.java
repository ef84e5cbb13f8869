package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;
import static org.jni.tests.local.Route.GROUP;
import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustMapper;
import static org.jni.tests.local.Step.rustReducer;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.jni.RustMapper;
import org.jni.RustReducer;
import org.jni.examples.Banner;
import org.jni.examples.WordCount;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rust and Java mappers, combiners, partitioners and reducers mix freely. */
class PairingTest extends LocalTest {
  private static final String[] TEXTS = {Samples.prose(1, 3000, 500), Samples.prose(2, 900, 500)};
  private static final Step WORD_COUNT = rust("wordcount");

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void eitherSideOrBothInRust(int reducers) throws Exception {
    Scenario given = given(TEXTS).with(reducers(reducers));
    Outcome java = given.run(Plain.WORD_COUNT).assertRoutes();
    given.run(WORD_COUNT).assertSameAs(java).assertRoutes(Route.ALL);
    given.run(rustMapper("wordcount").and(Plain.SUM)).assertSameAs(java).assertRoutes(READ, SORT);
    given
        .run(Plain.WORDS.and(rustReducer("sum-reducer")))
        .assertSameAs(java)
        .assertRoutes(SORT, MERGE, GROUP, WRITE)
        .assertCountersAs(java, List.of(REDUCE_INPUT_RECORDS));
    given.run(Step.STOCK_SORT.and(WORD_COUNT)).assertSameAs(java).assertRoutes(READ, WRITE);
    given.compare(Plain.BANNER, rust("banner")).assertRoutes(Route.ALL);
  }

  @Test
  void withNoReducerNothingIsFoldedOrSorted() throws Exception {
    given(TEXTS)
        .compare(Plain.WORDS.and(reducers(0)), WORD_COUNT.and(reducers(0)))
        .assertRoutes(READ, WRITE);
  }

  @Test
  void aDriverOverrulesTheRustJobsSettings() throws Exception {
    Scenario given = given(TEXTS[0]);
    given.compare(reducers(2), reducers(2).and(rust("lines"))).assertRoutes(Route.ALL);
    given.compare(reducers(2), rust("lines").and(reducers(2))).assertRoutes(Route.ALL);
  }

  @Test
  void aFoldCombinesForAJavaMapper() throws Exception {
    Scenario given = given(Samples.prose(3, 60_000, 500)).with(reducers(2));
    Outcome java = given.run(Plain.WORD_COUNT);
    Step job = Plain.WORDS.and(rustReducer("wordcount"));
    for (Outcome outcome : List.of(given.run(job), given.run(Step.STOCK_SORT.and(job)))) {
      assertTrue(outcome.assertSameAs(java).counter(COMBINE_INPUT_RECORDS) >= 60_000);
      assertTrue(outcome.counter(REDUCE_INPUT_RECORDS) < 6000);
    }
  }

  @Test
  void aJavaCombinerFollowsARustMapper() throws Exception {
    Outcome outcome =
        given(Samples.prose(4, 60_000, 500))
            .compare(
                Plain.WORD_COUNT, rustMapper("stop-early").and(Plain.SUM_COMBINER).and(Plain.SUM))
            .assertRoutes(READ, SORT);
    assertTrue(outcome.counter(COMBINE_INPUT_RECORDS) >= outcome.counter(MAP_OUTPUT_RECORDS));
  }

  @Test
  void aJavaPartitionerSeesEachValueUnfolded() throws Exception {
    Outcome outcome =
        given(TEXTS)
            .with(reducers(3).and(job -> job.setPartitionerClass(ByValue.class)))
            .compare(Plain.WORD_COUNT, WORD_COUNT)
            .assertRoutes(Route.ALL);
    assertEquals(0, outcome.counter(COMBINE_INPUT_RECORDS));
  }

  @Test
  void aJavaSortComparator() throws Exception {
    given(TEXTS)
        .with(job -> job.setSortComparatorClass(KeyFieldBasedComparator.class))
        .set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "-k1r")
        .compare(Plain.WORD_COUNT, WORD_COUNT)
        .assertRoutes(READ, SORT, MERGE, WRITE);
  }

  @Test
  void aReducerMayStopEarly() throws Exception {
    Step stopEarly =
        Plain.<Text, LongWritable>reducer(
            (word, ones, out) ->
                out.write(word, new LongWritable(Math.min(Plain.sum(ones), word.getLength() - 1))));
    Scenario given = given(Samples.prose(5, 60_000, 30));
    Outcome java = given.run(Plain.WORDS.and(stopEarly));
    for (Step route : List.<Step>of(job -> {}, Step.STOCK_SORT)) {
      given
          .run(route.and(rust("stop-early")))
          .assertSameAs(java)
          .assertCountersAs(java, List.of(REDUCE_INPUT_RECORDS));
    }
  }

  @Test
  void anEmptyPartitionMakesNoCall() throws Exception {
    Outcome outcome =
        given("é é")
            .with(Plain.WORDS.and(reducers(7)))
            .compare(Plain.SUM, rustReducer("sum-reducer"));
    assertEquals(7, outcome.tasks(GROUP));
    assertEquals(1, outcome.counter("Test", "REDUCE_CALLS"));
  }

  @Test
  void insideChainMapper() throws Exception {
    Step rust = chainMapper(RustMapper.class, Text.class, LongWritable.class);
    Step swapTwice =
        chainMapper(InverseMapper.class, LongWritable.class, Text.class)
            .and(chainMapper(InverseMapper.class, Text.class, LongWritable.class));
    given(TEXTS)
        .compare(
            Plain.WORD_COUNT,
            set(RustMapper.JOB, "wordcount")
                .and(rust)
                .and(swapTwice)
                .and(Plain.SUM)
                .and(Step.COLLECTOR))
        .assertRoutes(SORT);
  }

  @Test
  void insideChainReducer() throws Exception {
    Step chain =
        job -> {
          Configuration own = new Configuration(false);
          own.set(RustReducer.JOB, "sum-reducer");
          ChainReducer.setReducer(
              job,
              RustReducer.class,
              Text.class,
              LongWritable.class,
              Text.class,
              LongWritable.class,
              own);
          ChainReducer.addMapper(
              job,
              InverseMapper.class,
              Text.class,
              LongWritable.class,
              LongWritable.class,
              Text.class,
              null);
        };
    Step java =
        Plain.<Text, LongWritable>reducer(
            (word, ones, out) -> out.write(new LongWritable(Plain.sum(ones)), word));
    given(TEXTS).with(Plain.WORDS).compare(java, chain.and(Step.SHUFFLE)).assertRoutes(MERGE);
  }

  @Test
  void insideMultithreadedMapperAndMultipleInputs() throws Exception {
    Scenario given =
        given(Samples.prose(6, 60_000, 500))
            .with(Plain.WORD_COUNT)
            .set(RustMapper.JOB, "wordcount");
    Step threads =
        set(MultithreadedMapper.MAP_CLASS, RustMapper.class.getName())
            .and(job -> job.setMapperClass(MultithreadedMapper.class));
    Step inputs =
        job ->
            MultipleInputs.addInputPath(
                job, given.input("text0"), TextInputFormat.class, RustMapper.class);
    Outcome java = given.run(job -> {});
    given.run(threads.and(Step.COLLECTOR)).assertSameAs(java).assertRoutes(SORT);
    given.run(inputs.and(Step.COLLECTOR)).assertSameAs(java).assertRoutes(SORT);
  }

  @Test
  void tasksSideBySideShareNothing() throws Exception {
    Scenario given = given().with(reducers(4));
    for (int seed = 0; seed < 6; seed++) {
      given.file("text" + seed, Samples.prose(seed, 30_000, 20_000));
    }
    Step parallel =
        set(LocalJobRunner.LOCAL_MAX_MAPS, 6).and(set(LocalJobRunner.LOCAL_MAX_REDUCES, 4));
    Outcome outcome = given.compare(Plain.WORD_COUNT, parallel.and(WORD_COUNT));
    assertEquals(
        List.of(6L, 6L, 4L),
        List.of(outcome.tasks(READ), outcome.tasks(SORT), outcome.tasks(GROUP)));
  }

  @Test
  void theExampleDrivers() throws Exception {
    Scenario given = given(TEXTS);
    Parts.in(given.run(new WordCount())).assertSameAs(given.run(Plain.WORD_COUNT).parts);
    Parts.in(given.run(new Banner())).assertSameAs(given.run(Plain.BANNER).parts);
  }

  /** Adds a mapper whose input is the opposite of its output, as all in these tests have. */
  @SuppressWarnings("rawtypes") // Hadoop declares the parameter so.
  private static Step chainMapper(Class<? extends Mapper> mapper, Class<?> key, Class<?> value) {
    return job ->
        ChainMapper.addMapper(job, mapper, value, key, key, value, new Configuration(false));
  }

  static final class ByValue extends Partitioner<Text, LongWritable> {
    @Override
    public int getPartition(Text word, LongWritable count, int reducers) {
      return (int) ((word.getLength() + count.get()) % reducers);
    }
  }
}
