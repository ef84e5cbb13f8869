package org.jni.tests.local;

import static org.jni.tests.local.Route.GROUP;
import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustReducer;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.jni.RustFunction;
import org.junit.jupiter.api.Test;

/** Several libraries serve one JVM side by side. */
class TwoLibrariesTest extends LocalTest {
  private static final String FIXTURES = System.getProperty("test.library.fixtures");
  private static final String STOCK = System.getProperty("test.library.stock");
  private static final String CHINESE = System.getProperty("test.library.chinese");

  /** Only the fixtures have "by-length", and only the stock library has "sessions". */
  @Test
  void oneJobAfterAnother() throws Exception {
    Scenario given = given(Samples.prose(1, 500, 100));
    Outcome stock = given.run(Plain.WORD_COUNT);
    Step ofStock = set("rust.library", STOCK);
    for (Step job : List.of(rust("by-length"), ofStock.and(rust("wordcount")), rust("by-length"))) {
      given.run(job).assertSameAs(stock).assertRoutes(Route.ALL);
    }
    given.assertRefused(ofStock.and(rust("by-length")), "by-length", "sessions");
    given.assertRefused(rust("sessions"), "sessions", "by-length");
  }

  @Test
  void oneMapperCallsAFunctionOfEach() throws Exception {
    given("我来到北京\n北京")
        .run(
            Plain.types(Text.class, LongWritable.class)
                .and(job -> job.setMapperClass(ReversedWords.class))
                .and(rustReducer("wordcount")))
        .assertText("京北\t2\n到来\t1\n我\t1\n")
        .assertRoutes(SORT, MERGE, GROUP, WRITE);
  }

  /** The fixtures include the list of the crate that has "sort". */
  @Test
  void oneLibraryHoldsTheJobsOfTwoCrates() throws Exception {
    Scenario given = given("bbbbbbbbbb2\naaaaaaaaaa1");
    given.run(rust("sort")).assertText("aaaaaaaaaa\t1\nbbbbbbbbbb\t2\n");
    given.compare(Plain.WORD_COUNT, rust("wordcount"));
  }

  @Test
  void soDoesCodeOutsideATask() throws Exception {
    Configuration conf = new Configuration(false);
    Text result = new Text();
    try (RustFunction echo = RustFunction.open(STOCK, "echo", conf)) {
      try (RustFunction user = RustFunction.open(FIXTURES, "user", conf)) {
        user.apply(new Text("ann@example.com"), result);
      }
      echo.apply(new Text(result + "!"), result);
    }
    assertEquals("ann!", result.toString());
    assertThrows(IllegalArgumentException.class, () -> RustFunction.open(STOCK, "user", conf));
  }

  static final class ReversedWords extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Text word = new Text();
      Text reversed = new Text();
      try (RustFunction segment = RustFunction.open(CHINESE, "segment", context);
          RustFunction reverse = RustFunction.open(FIXTURES, "deploy-reverse", context)) {
        while (context.nextKeyValue()) {
          segment.forEach(
              context.getCurrentValue(),
              word,
              () -> {
                reverse.apply(word, reversed);
                context.write(reversed, new LongWritable(1));
              });
        }
      }
    }
  }
}
