package org.jni.tests.local;

import static org.jni.tests.local.Route.GROUP;
import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.COLLECTOR;
import static org.jni.tests.local.Step.SHUFFLE;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustReducer;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys and values larger than the sort buffer, which has 1 MB here, among small ones. */
class LargeRecordsTest extends LocalTest {
  private static final String HUGE = Samples.prose(1, 200_000, 5000).replaceAll("\\s", "");
  private static final String LARGE = HUGE.substring(0, HUGE.offsetByCodePoints(0, 150_000));

  /** Gives each word its line, as the Rust job "greatest-line" does. */
  private static final Step MAPPER =
      Plain.lines(
          Text.class,
          Text.class,
          (at, line, out) -> {
            for (String word : line.toString().split(" ")) {
              if (!word.isEmpty()) {
                out.write(new Text(word), line);
              }
            }
          });

  private static final Step JAVA = MAPPER.and(job -> job.setReducerClass(Greatest.class));
  private static final Step COMBINER = job -> job.setCombinerClass(Greatest.class);

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true", "true, true"})
  void giveHadoopsResult(boolean compressed, boolean encrypted) throws Exception {
    assertTrue(HUGE.length() > 2 << 20);
    String small = Samples.prose(2, 500, 100);
    Scenario given =
        given(
                String.join("\n", HUGE + "b", small, "k " + HUGE, LARGE + "z", LARGE, HUGE + "b"),
                String.join("\n", small, HUGE + "a", LARGE + "!", "k " + LARGE, HUGE))
            .set(MRJobConfig.MAP_OUTPUT_COMPRESS, compressed)
            .set(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, Lz4Codec.class.getName())
            .set(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, encrypted)
            .set(MRJobConfig.IO_SORT_FACTOR, 3);
    Outcome stock = given.run(JAVA).assertRoutes();

    Step java = JAVA.and(COLLECTOR).and(SHUFFLE);
    Step rustReducer = MAPPER.and(rustReducer("greatest-reducer"));
    // Between them, the four runs give each reducer each setting with and without a combiner.
    boolean combinesForJava = compressed == encrypted;
    given
        .run(combinesForJava ? java.and(COMBINER) : java)
        .assertSameAs(stock)
        .assertRoutes(SORT, MERGE);
    given
        .run(combinesForJava ? rustReducer : rustReducer.and(COMBINER))
        .assertSameAs(stock)
        .assertRoutes(SORT, MERGE, GROUP, WRITE);
    given.run(rust("greatest-line")).assertSameAs(stock).assertRoutes(Route.ALL);
  }

  /** Just over a power of two, where a buffer that doubles wastes the most. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aLongLineTakesLittleMoreMemoryThanItsSize() throws Exception {
    int size = 65 << 20;
    Outcome outcome =
        given("a\n" + "x".repeat(size))
            .set(FileInputFormat.SPLIT_MINSIZE, 2 * size)
            .run(rust("resident"))
            .assertRoutes(READ, WRITE);
    long[] numbers =
        Arrays.stream(outcome.parts.joined().split("\\s")).mapToLong(Long::parseLong).toArray();
    assertEquals(size, numbers[2]);
    long growth = numbers[3] - numbers[1];
    assertTrue(growth < size + size / 3, "The process grew by " + growth + " bytes");
  }

  static final class Greatest extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text word, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      Text greatest = new Text();
      for (Text line : lines) {
        if (line.compareTo(greatest) > 0) {
          greatest.set(line);
        }
      }
      context.write(word, greatest);
    }
  }
}
