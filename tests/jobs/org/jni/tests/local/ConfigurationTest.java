package org.jni.tests.local;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.local.Route.GROUP;
import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustMapper;
import static org.jni.tests.local.Step.rustReducer;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.jni.CrashReports;
import org.jni.RustJob;
import org.jni.RustMapper;
import org.jni.RustShuffle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What RustJob makes of configurations that are copied, reused, or changed after it has run. */
class ConfigurationTest extends LocalTest {
  private static final Step RESERVE = set("rust.memory.reserve.mb", 400);
  private static final Step SEQUENCE_FILES =
      job -> job.setOutputFormatClass(SequenceFileOutputFormat.class);

  private Scenario given;

  @BeforeEach
  void writeInput() throws Exception {
    given = given("ccc 1\na 2\nbb 3\na 2\ndddd 4\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lines", "wordcount", "write-tuples", "by-length", "greeting"})
  void aCopyEntryByEntryGivesTheSameJob(String name) throws Exception {
    Configuration copy = new Configuration(false);
    Scenario.settings().forEach(entry -> copy.set(entry.getKey(), entry.getValue()));
    Step job = name.equals("by-length") ? reducers(3).and(rust(name)) : rust(name);
    assertSameJob(given.run(job), given.runOn(copy, job));
  }

  @ParameterizedTest
  @CsvSource({
    "lines, wordcount",
    "write-tuples, wordcount",
    "wordcount, lines",
    "wordcount, banner"
  })
  void aSecondJobRunsAsItWouldAlone(String first, String second) throws Exception {
    assertSameJob(given.run(rust(second)), after(rust(first), rust(second)));
  }

  @Test
  void aSecondJobHasItsOwnPartitioner() throws Exception {
    Step second = reducers(3).and(rust("wordcount"));
    assertSameJob(given.run(second), after(reducers(3).and(rust("by-length")), second));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lines", "write-tuples"})
  void aSecondJobInJavaHasItsOwnShape(String first) throws Exception {
    after(rust(first), Plain.WORD_COUNT).assertSameAs(given.run(Plain.WORD_COUNT));
  }

  @Test
  void aSecondJobInJavaHasNoRustPartitionerOrCombiner() throws Exception {
    Step first = Plain.WORDS.and(rustReducer("by-length")).and(reducers(3));
    Step second = Plain.WORDS.and(job -> job.setReducerClass(Reducer.class)).and(reducers(3));
    after(first, second).assertSameAs(given.run(second));
  }

  @Test
  void aSecondDriverMayAskForWhatTheFirstJobHad() throws Exception {
    for (Step choice : List.of(reducers(0), SEQUENCE_FILES)) {
      Outcome stock = given.run(Plain.WORD_COUNT.and(choice));
      after(rust("write-tuples"), choice.and(rust("wordcount"))).assertSameAs(stock);
      after(rust("write-tuples"), rust("wordcount").and(choice)).assertSameAs(stock);
      after(rust("write-tuples"), Plain.WORD_COUNT.and(choice)).assertSameAs(stock);
    }
  }

  @Test
  void aJobsSettingReachesEitherSideUnlessTheDriverGivesIt() throws Exception {
    Scenario ann = given("ann");
    for (Step side :
        List.of(
            rust("greeting"), rustMapper("greeting"), Plain.BANNER.and(rustReducer("greeting")))) {
      assertEquals(1, ann.run(side).assertText("ann\thello\n").tasks(SORT));
      ann.run(set("test.greeting", "hi").and(side)).assertText("ann\thi\n");
      ann.run(side.and(set("test.greeting", "hi"))).assertText("ann\thi\n");
    }
  }

  @Test
  void aCopyOfAJobThatIsHalfSetUpCanBeFinished() throws Exception {
    Job template = Job.getInstance(Scenario.settings());
    RustJob.configureMapper(template, "wordcount");
    assertSameJob(
        given.run(rust("wordcount")),
        given.runOn(template.getConfiguration(), rustReducer("wordcount")));

    Step inputs =
        job -> {
          RustJob.addInput(job, "names", given.input("text0"));
          RustJob.addInput(job, "numbers", given.input("text0"));
        };
    Scenario empty = given("");
    RustJob.configure(template, "known-names");
    Job copy = Job.getInstance(template.getConfiguration());
    inputs.apply(copy);
    assertEquals(RustMapper.class, copy.getMapperClass());
    empty.runOn(copy.getConfiguration(), rust("wordcount")).assertText("");
  }

  @Test
  void aJobsSettingMayHaveItsOldName() throws Exception {
    assertEquals(3, given.run(rust("old-name")).tasks(GROUP));
    assertEquals(2, given.run(reducers(2).and(rust("old-name"))).tasks(GROUP));
    assertEquals(1, after(rust("old-name"), rust("wordcount")).tasks(GROUP));
  }

  @Test
  void theReserveFollowsAHeapThatIsSetLater() throws Exception {
    Step job = RESERVE.and(rust("wordcount")).and(set("mapred.child.java.opts", "-Xmx2000m"));
    JobConf submitted = new JobConf(given.run(job).settings);
    assertEquals(1600, JobConf.parseMaximumHeapSizeMB(submitted.getTaskJavaOpts(TaskType.MAP)));
    assertEquals(2500, submitted.getMemoryRequired(TaskType.MAP));
  }

  @Test
  void theJobsOwnOptionsInTheEnvironmentStay() throws Exception {
    Step own =
        set(MRJobConfig.MAP_ENV, "A=1,JAVA_TOOL_OPTIONS=-Dset.by=job").and(set("rust.tune", false));
    for (Step job : List.of(own.and(rust("wordcount")), rust("wordcount").and(own))) {
      String options = given.run(job).settings.get(MRJobConfig.MAP_ENV + ".JAVA_TOOL_OPTIONS");
      assertEquals("-Xss8m -XX:ErrorFile=<LOG_DIR>/hs_err_pid%p.log -Dset.by=job", options);
    }
  }

  /** The task may fail, or give Java the records. */
  @Test
  void aReducerThatNeverTakesRustsMergedInputCommitsNoEmptyFile() throws Exception {
    Step swapping = set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, ReducerSwapper.class.getName());
    Outcome outcome = given.run(rust("wordcount").and(swapping));
    if (outcome.failure == null) {
      outcome.assertSameAs(given.run(Plain.WORD_COUNT));
    } else {
      outcome.assertFailed();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"map", "reduce"})
  void adminOptionsThatOnlyTheNodesHaveSurvive(String side) throws Exception {
    Configuration site = new Configuration(false);
    site.set("mapreduce.admin." + side + ".child.java.opts", "-Dset.by=admin");
    Step functionsOnly = Plain.WORD_COUNT.and(job -> CrashReports.keep(job.getConfiguration()));
    for (Step job : List.of(Plain.WORD_COUNT, rust("wordcount"), functionsOnly)) {
      // The application master reads the node's site file, and then the job's.
      JobConf master = new JobConf();
      master.addResource(xml(site));
      master.addResource(xml(given.run(job).assertSucceeded().settings));
      assertContains(
          master.getTaskJavaOpts(TaskType.valueOf(side.toUpperCase(Locale.ROOT))),
          "-Dset.by=admin");
    }
  }

  @Test
  void aLateReserveWithMultipleInputs() throws Exception {
    Step inputs =
        Plain.WORDS.and(
            job ->
                MultipleInputs.addInputPath(
                    job, given.input("text0"), TextInputFormat.class, job.getMapperClass()));
    assertReserved(inputs.and(rustReducer("wordcount")));
    assertReserved(rustReducer("wordcount").and(inputs));
  }

  @Test
  void aLateReserveWithTheJobsOwnPathFilter() throws Exception {
    Step filter = job -> FileInputFormat.setInputPathFilter(job, SubmissionTest.NoSecondText.class);
    assertReserved(filter.and(rust("wordcount")));
    assertReserved(rust("wordcount").and(filter));
  }

  @Test
  void aLateReserveWithNoFileInput() throws Exception {
    assertReserved(rust("wordcount").and(job -> job.setInputFormatClass(NoFiles.class)));
  }

  private void assertReserved(Step job) throws Exception {
    Outcome outcome = given.run(job.and(RESERVE));
    assertEquals(1, outcome.tasks(GROUP));
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      String options = new JobConf(outcome.settings).getTaskJavaOpts(type);
      assertEquals(820 - 400, JobConf.parseMaximumHeapSizeMB(options), options);
    }
  }

  /** Runs {@code second} on the configuration that {@code first} has run with. */
  private Outcome after(Step first, Step second) throws Exception {
    return given.runOn(given.run(first).assertSucceeded().settings, second);
  }

  private static void assertSameJob(Outcome expected, Outcome actual) {
    actual.assertSameAs(expected);
    assertEquals(1, actual.tasks(READ));
    for (Route route : Route.ALL) {
      assertEquals(expected.tasks(route), actual.tasks(route), route.counter);
    }
  }

  private static InputStream xml(Configuration conf) throws IOException {
    ByteArrayOutputStream xml = new ByteArrayOutputStream();
    conf.writeXml(xml);
    return new ByteArrayInputStream(xml.toByteArray());
  }

  /** An input format with no splits, which never looks at a path filter. */
  static final class NoFiles extends InputFormat<LongWritable, Text> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return List.of();
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      throw new AssertionError("There is no split");
    }
  }

  /** Puts a Java reducer in the Rust one's place, once RustShuffle has merged. */
  static final class ReducerSwapper<K, V> implements ShuffleConsumerPlugin<K, V> {
    private final ShuffleConsumerPlugin<K, V> shuffle = new RustShuffle<>();
    private JobConf job;

    @Override
    public void init(Context<K, V> context) {
      job = context.getJobConf();
      shuffle.init(context);
    }

    @Override
    public RawKeyValueIterator run() throws IOException, InterruptedException {
      RawKeyValueIterator records = shuffle.run();
      job.set(MRJobConfig.REDUCE_CLASS_ATTR, LongSumReducer.class.getName());
      return records;
    }

    @Override
    public void close() {
      shuffle.close();
    }
  }
}
