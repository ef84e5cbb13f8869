package org.jni.tests.local;

import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustMapper;
import static org.jni.tests.local.Step.rustReducer;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.jni.RustJob;
import org.jni.RustMapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A job that cannot work is refused before it runs, with what is wrong. */
class SubmissionTest extends LocalTest {
  private static final Step WORD_COUNT = rust("wordcount");

  private Scenario given;

  @BeforeEach
  void writeInput() throws Exception {
    given = given("a b");
  }

  @Test
  void anUnknownNameListsWhatExists() {
    given.assertRefused(rust("wordcuont"), "wordcuont", "wordcount", "banner");
  }

  @Test
  void aJobWithNoMapper() {
    given.assertRefused(rust("sum-reducer"), "sum-reducer has no mapper", "configureReducer");
  }

  @Test
  void anInputFormatOfOtherTypes() {
    given.assertRefused(
        WORD_COUNT.and(job -> job.setInputFormatClass(KeyValueTextInputFormat.class)),
        "wordcount reads (LongWritable, Text)",
        "KeyValueTextInputFormat gives Text");
  }

  @Test
  void recordsThatAreNoWritables() {
    given.assertRefused(
        WORD_COUNT.and(job -> job.setInputFormatClass(StringFormat.class)),
        "java.lang.String",
        "RustFunction");
  }

  @Test
  void aJavaStepOfOtherTypes() {
    String shuffles = "wordcount shuffles (Text, LongWritable)";
    given.assertRefused(
        rustMapper("wordcount").and(job -> job.setReducerClass(IntSumReducer.class)),
        shuffles,
        "IntSumReducer");
    given.assertRefused(
        WORD_COUNT.and(job -> job.setCombinerClass(IntSumReducer.class)),
        shuffles,
        "IntSumReducer");
    given.assertRefused(
        rustReducer("wordcount").and(job -> job.setMapperClass(TokenCounterMapper.class)),
        shuffles,
        "TokenCounterMapper has (Text, IntWritable)");
  }

  @Test
  void declaredClassesThatDifferWheneverTheyAreSet() {
    Step shuffled = job -> job.setMapOutputValueClass(IntWritable.class);
    given.assertRefused(shuffled.and(WORD_COUNT), "shuffles (Text, LongWritable)", "IntWritable");
    given.assertRefused(WORD_COUNT.and(shuffled), "shuffles (Text, LongWritable)", "IntWritable");
    Step written = job -> job.setOutputKeyClass(IntWritable.class);
    given.assertRefused(WORD_COUNT.and(written), "writes (Text, LongWritable)", "IntWritable");
    given.assertRefused(WORD_COUNT.and(written).and(reducers(0)), "writes (Text, LongWritable)");
  }

  @Test
  void twoRustSidesThatDoNotFit() {
    given.assertRefused(
        rustMapper("banner").and(rustReducer("wordcount")), "(Text, Text)", "(Text, LongWritable)");
  }

  @Test
  void aPartitionerThatWouldSplitGroups() {
    given.assertRefused(
        rust("secondary-sort")
            .and(reducers(2))
            .and(job -> job.setPartitionerClass(HashPartitioner.class)),
        "groups by a part of its key");
  }

  @Test
  void inputsWithWrongNames() {
    given.assertRefused(rust("known-names"), "[names, numbers]", "RustJob.addInput");
    given.assertRefused(
        rust("known-names").and(job -> RustJob.addInput(job, "nmaes", given.input("text0"))),
        "[names, numbers]");
    given.assertRefused(
        WORD_COUNT.and(job -> RustJob.addInput(job, "text", given.input("text0"))),
        "a single input");
  }

  @Test
  void aRustMapperWithNoJob() {
    given.assertRefused(
        rustReducer("wordcount").and(job -> job.setMapperClass(RustMapper.class)),
        "RustJob.configure",
        RustMapper.JOB);
  }

  @Test
  void whatOnlyATaskCanSeeFailsThere() throws Exception {
    given()
        .records(
            "records",
            IntWritable.class,
            Text.class,
            file -> file.append(new IntWritable(), new Text()))
        .run(WORD_COUNT)
        .assertFailed("wordcount reads (LongWritable, Text)", "gives IntWritable");
  }

  @Test
  void aJobKeepsItsOwnPathFilter() throws Exception {
    Step filter = job -> FileInputFormat.setInputPathFilter(job, NoSecondText.class);
    Scenario two = given("a", "b");
    two.run(filter.and(WORD_COUNT)).assertText("a\t1\n");
    two.run(WORD_COUNT.and(filter)).assertText("a\t1\n");
    two.assertRefused(
        WORD_COUNT.and(filter).and(job -> job.setCombinerClass(IntSumReducer.class)),
        "IntSumReducer");
  }

  static final class NoSecondText implements PathFilter {
    @Override
    public boolean accept(Path path) {
      return !path.getName().equals("text1");
    }
  }

  static final class StringFormat extends FileInputFormat<LongWritable, String> {
    @Override
    public RecordReader<LongWritable, String> createRecordReader(
        InputSplit split, TaskAttemptContext context) {
      throw new AssertionError("No task should start");
    }
  }
}
