package org.jni.tests.local;

import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jni.RustJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the switch, a Java job reads the same lines and writes the same bytes as without. */
class AcceleratedLinesTest extends LocalTest {
  private static final String MIXED = "\uFEFFa\r\nb\rc\n\na";
  private static final String PROSE = Samples.prose(1, 30_000, 1000);
  private static final Step INVERSE = Plain.types(Text.class, LongWritable.class);
  private static final List<Enum<?>> MORE_COUNTERS =
      List.of(
          TaskCounter.MAP_OUTPUT_BYTES,
          TaskCounter.REDUCE_INPUT_RECORDS,
          FileOutputFormatCounter.BYTES_WRITTEN);

  @Test
  void linesAndOffsetsAtEverySplitSize() throws Exception {
    for (int size = 1; size <= 12; size++) {
      compare(given(MIXED).set(FileInputFormat.SPLIT_MAXSIZE, size), Plain.COPY);
    }
  }

  @Test
  void oddLinesWithAndWithoutReducersOnBothApis() throws Exception {
    Scenario given =
        given(
                "",
                "\uFEFF",
                "\uFEFF\n\uFEFF",
                "\r\r\n\n\r",
                "a" + "\r\n".repeat(40_000),
                "x".repeat(300_000) + "\ry")
            .file("not-utf-8", Samples.hex("ff fe 00 0a c3 0d 80"))
            .set(FileInputFormat.SPLIT_MAXSIZE, 200_000);
    compare(given, Plain.COPY);
    compare(given, Plain.BANNER);
    compare(
        given,
        job -> {
          JobConf old = (JobConf) job.getConfiguration();
          old.setMapperClass(IdentityMapper.class);
          old.setReducerClass(IdentityReducer.class);
          old.setNumReduceTasks(0);
        });
  }

  @Test
  void compressedFiles() throws Exception {
    Scenario given = given().set(FileInputFormat.SPLIT_MAXSIZE, 20_000);
    for (String suffix : List.of("gz", "deflate", "snappy", "lz4", "bz2")) {
      given.file("text." + suffix, MIXED + PROSE);
    }
    compare(given, Plain.COPY);
    compare(
        given(PROSE),
        Plain.WORD_COUNT.and(
            job -> FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class)));
  }

  @Test
  void otherWaysToCutLines() throws Exception {
    Scenario given = given("one\t1\n\ntwo and a long tail\t2\r\n\nthree").with(Plain.COPY);
    compare(given, set("textinputformat.record.delimiter", "and"));
    compare(given, set(LineRecordReader.MAX_LINE_LENGTH, 8));
    compare(given, job -> job.setInputFormatClass(KeyValueTextInputFormat.class));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",", " → "})
  void separators(String separator) throws Exception {
    compare(given(MIXED).set(TextOutputFormat.SEPARATOR, separator), Plain.WORD_COUNT);
  }

  @Test
  void sidesThatAreMissingOrOfAnyClass() throws Exception {
    Object[] sides = {
      null,
      NullWritable.get(),
      new Text(),
      new Text(Samples.hex("ff 0a")),
      new Shouting(),
      new LongWritable(Long.MIN_VALUE),
      new BytesWritable(Samples.hex("01 02")),
      "é\uD83D",
      new Point(1, -2),
      0.1
    };
    Scenario given = given("a");
    compare(given, Plain.mapper((at, line, out) -> writeAllPairs(sides, out)).and(Plain.COPY));
    compare(given, Plain.reducer((at, lines, out) -> writeAllPairs(sides, out)));
  }

  @Test
  void aMapperThatChangesTheLineAndItsOffset() throws Exception {
    Step changing =
        Plain.<LongWritable, Text>mapper(
            (at, line, out) -> {
              line.append(new byte[] {'!', '!', '!'}, 0, 3);
              out.write(at, line);
              at.set(-1);
              line.getBytes()[0] = '?';
            });
    compare(given(MIXED + PROSE), changing.and(Plain.COPY));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aMapperThatLooksAtItsTask(int reducers) throws Exception {
    compare(
        given(MIXED + PROSE),
        Plain.types(Text.class, Text.class)
            .and(reducers(reducers))
            .and(job -> job.setMapperClass(Curious.class)));
  }

  @Test
  void aReducerThatLooksAtItsTask() throws Exception {
    Step curious =
        Plain.reducer(
            (word, ones, out) ->
                out.write(
                    word,
                    out.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue()
                        + " "
                        + out.getConfiguration().get("mapreduce.job.reduce.class")));
    compare(given(PROSE), Plain.WORDS.and(curious));
  }

  @Test
  void multipleOutputs() throws Exception {
    Step named =
        job -> {
          job.setMapperClass(Scattering.class);
          MultipleOutputs.addNamedOutput(
              job, "even", TextOutputFormat.class, LongWritable.class, Text.class);
        };
    Scenario given = given(MIXED + PROSE).with(named);
    assertTrue(compare(given, reducers(1)).parts.files().containsKey("by/length-0-m-00000"));
    compare(
        given,
        Plain.COPY.and(job -> LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class)));
  }

  @Test
  void chainMapper() throws Exception {
    Step chain =
        job -> {
          ChainMapper.addMapper(
              job,
              Mapper.class,
              LongWritable.class,
              Text.class,
              LongWritable.class,
              Text.class,
              new Configuration(false));
          ChainMapper.addMapper(
              job,
              InverseMapper.class,
              LongWritable.class,
              Text.class,
              Text.class,
              LongWritable.class,
              new Configuration(false));
        };
    compare(given(MIXED + PROSE), chain.and(Plain.SUM));
    compare(given(MIXED + PROSE), chain.and(Plain.COPY));
  }

  @Test
  void multithreadedMapper() throws Exception {
    Step threads =
        job -> {
          job.setMapperClass(MultithreadedMapper.class);
          MultithreadedMapper.setMapperClass(job, Inverse.class);
          MultithreadedMapper.setNumberOfThreads(job, 4);
        };
    compare(given(MIXED + PROSE), threads.and(INVERSE).and(Plain.SUM));
  }

  private static Outcome compare(Scenario given, Step job) throws Exception {
    Outcome stock = given.run(job).assertRoutes();
    Outcome outcome =
        given
            .run(job.and(RustJob::accelerate))
            .assertSameAs(stock)
            .assertCountersAs(stock, MORE_COUNTERS);
    boolean reduces = outcome.settings.getInt("mapreduce.job.reduces", 1) > 0;
    assertEquals(reduces, outcome.tasks(Route.SORT) > 0 && outcome.tasks(Route.MERGE) > 0);
    return outcome;
  }

  private static void writeAllPairs(
      Object[] sides, TaskInputOutputContext<?, ?, Object, Object> out)
      throws IOException, InterruptedException {
    for (Object key : sides) {
      for (Object value : sides) {
        out.write(key, value);
      }
    }
  }

  /** Hadoop writes the bytes of any Text, and never asks it for a String. */
  static final class Shouting extends Text {
    Shouting() {
      super("quiet");
    }

    @Override
    public String toString() {
      return "LOUD";
    }
  }

  static final class Inverse extends InverseMapper<LongWritable, Text> {}

  static final class Curious extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      try {
        List<Object> seen =
            List.of(
                context.getMapperClass(),
                context.getInputFormatClass(),
                context.getOutputFormatClass(),
                ((FileSplit) context.getInputSplit()).getPath().getName(),
                context.getCurrentKey() == at && context.getCurrentValue() == line,
                context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue(),
                context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue());
        context.write(new Text(at.toString()), new Text(seen.toString()));
      } catch (ClassNotFoundException e) {
        throw new IOException(e);
      }
    }
  }

  static final class Scattering extends Mapper<LongWritable, Text, LongWritable, Text> {
    private MultipleOutputs<LongWritable, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(at, line);
      outputs.write(at, line, "by/length-" + line.getLength() % 3);
      if (at.get() % 2 == 0) {
        outputs.write("even", at, line);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }
}
