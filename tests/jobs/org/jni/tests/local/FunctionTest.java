package org.jni.tests.local;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.local.Fixtures.function;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.jni.JNITest;
import org.jni.NativeLibrary;
import org.jni.RustException;
import org.jni.RustFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Java calls Rust for each record. */
class FunctionTest extends LocalTest {
  private final Text text = new Text("untouched");
  private final LongWritable first = new LongWritable();
  private final LongWritable second = new LongWritable();

  @Test
  void printLineReturnsAnyString() throws IOException {
    NativeLibrary.load(Fixtures.settings());
    for (String line :
        List.of(
            "",
            "a\0b",
            "\uD83D\uDE00",
            "\uD83D",
            "\uDE00\uD83Da",
            "x".repeat(129),
            "aé\0\uD83D\uDE00".repeat(2 << 20))) {
      assertTrue(line.equals(JNITest.PrintLine(line)), () -> "A line of " + line.length());
    }
    assertThrows(NullPointerException.class, () -> JNITest.PrintLine(null));
  }

  @ParameterizedTest
  @EnumSource
  void everyWritableHasJavasBytesAndHash(KeyClass type) throws IOException {
    Random random = new Random(1);
    Writable result = type.values.apply(random);
    IntWritable hash = new IntWritable();
    try (RustFunction inspect = function("inspect-" + type.type.getSimpleName())) {
      for (int count = 0; count < 2000; count++) {
        Writable value = type.values.apply(random);
        assertTrue(inspect.apply(value, result, hash));
        assertArrayEquals(WritableUtils.toByteArray(value), WritableUtils.toByteArray(result));
        assertEquals(value.hashCode(), hash.get(), value::toString);
      }
    }
  }

  @Test
  void aFilterMayGiveNoResult() throws IOException {
    try (RustFunction user = function("user")) {
      assertFalse(user.apply(new Text("nobody"), text));
      assertEquals("untouched", text.toString());
      text.set("ada@example.org");
      assertTrue(user.apply(text, text));
      assertEquals("ada", text.toString());
    }
  }

  @Test
  void optionalArgumentsAndResults() throws IOException {
    try (RustFunction divide = function("divide");
        RustFunction split = function("user-and-host")) {
      divide.apply(new LongWritable(47), null, first, second);
      assertEquals("4 7", first + " " + second);
      divide.apply(new LongWritable(47), new LongWritable(5), first, second);
      assertEquals("9 2", first + " " + second);

      Text host = new Text();
      split.apply(new Text("a@b"), text, host);
      assertEquals("a b true", text + " " + host + " " + split.has(1));
      split.apply(new Text("c"), text, host);
      assertEquals("c true false", text + " " + split.has(0) + " " + split.has(1));
    }
  }

  @Test
  void fourArgumentsAndFourResults() throws IOException {
    Writable[] values = {
      new Text("é"),
      new BytesWritable(new byte[] {0, -1}),
      new DoubleWritable(-0.0),
      new BooleanWritable(true),
      new BooleanWritable(),
      new DoubleWritable(1),
      new BytesWritable(),
      text
    };
    try (RustFunction reverse = function("reverse")) {
      assertTrue(reverse.apply(values));
    }
    assertEquals("[true, -0.0, 00 ff, é]", List.of(values).subList(4, 8).toString());
  }

  @Test
  void argumentsAndResultsOfAnySize() throws IOException {
    try (RustFunction repeat = function("repeat")) {
      for (int length : new int[] {10, 0, 2, 4095, 4096, 3_000_000, 1}) {
        for (int times : new int[] {0, 1, 5}) {
          repeat.apply(new Text("x".repeat(length)), new IntWritable(times), text);
          assertTrue(
              text.toString().equals("x".repeat(length * times)), length + " times " + times);
        }
      }
    }
  }

  @Test
  void aLongStreamArrivesInOrderAndInFlatMemory() throws Exception {
    long[] seen = {0};
    RustFunction.Action check =
        () -> assertTrue(first.get() == seen[0]++ && second.get() == first.get() * first.get());
    Fixtures.Memory before = Fixtures.memory();
    try (RustFunction squares = function("squares")) {
      assertEquals(0, squares.forEach(new LongWritable(0), first, second, check));
      assertEquals(2_000_000, squares.forEach(new LongWritable(2_000_000), first, second, check));
    }
    assertEquals(2_000_000, seen[0]);
    Fixtures.assertPeakSince(before, 1 << 20);
  }

  @Test
  void stateSettingsAndCountersOutsideATask() throws IOException {
    Configuration conf = Fixtures.settings();
    conf.set("test.first", " 41 ");
    try (RustFunction number = RustFunction.open("number", conf);
        RustFunction other = function("number");
        RustFunction skip = function("skip")) {
      number.apply(new Text("a"), text);
      other.apply(new Text("b"), text);
      number.apply(text, text);
      assertEquals("42 1 b", text.toString());
      assertEquals(2, number.counter("Test", "CALLS"));
      assertTrue(skip.apply(new LongWritable(-7)));
      assertEquals(-7, skip.counter("Test", "CALLS"));
    }
    conf.set("test.first", "soon");
    assertContains(
        assertThrows(RustException.class, () -> RustFunction.open("number", conf)).getMessage(),
        "function number",
        "test.first",
        "soon",
        "functions.rs:");
  }

  @Test
  void aTaskGetsTheCountsOfAFunctionThatIsNeverClosed() throws Exception {
    RustFunction[] number = {null};
    Step mapper =
        Plain.<LongWritable, Text>mapper(
            (offset, line, out) -> {
              if (number[0] == null) {
                number[0] = RustFunction.open("number", out);
              }
              number[0].apply(line, text);
              out.write(offset, text);
            });
    Outcome outcome = given("a\nb").set("test.first", 7).run(mapper).assertText("0\t7 a\n2\t8 b\n");
    assertEquals(2, outcome.counter("Test", "CALLS"));
  }

  @Test
  void aWrongCallShowsTheSignatureAndDoesNoHarm() throws Exception {
    try (RustFunction divide = function("divide");
        RustFunction words = function("words")) {
      String signature = "divide(LongWritable, LongWritable?) -> (LongWritable, LongWritable)";
      assertWrong(
          () -> divide.apply(text, first, first, second), signature, "not (Text, LongWritable");
      assertWrong(() -> divide.apply(first, first), signature);
      assertWrong(() -> divide.apply(first, first, first, first, first), signature);
      assertWrong(() -> divide.apply(null, first, first, second), signature, "not (null");
      assertWrong(() -> divide.apply(first, first, first, null), signature);
      assertWrong(() -> words.apply(text, text), "stream of (Text)", "forEach");
      assertWrong(() -> function("wrods"), "wrods", "words, ");
      assertTrue(divide.apply(first, null, first, second));
    }
  }

  @Test
  void callsMakeNoGarbage() throws Throwable {
    Text line = new Text("ada@example.org and friends");
    RustFunction.Action nothing = () -> {};
    try (RustFunction user = function("user");
        RustFunction divide = function("divide");
        RustFunction words = function("words");
        RustFunction skip = function("skip")) {
      Executable calls =
          () -> {
            for (int count = 0; count < 20_000; count++) {
              user.apply(line, text);
              divide.apply(first, null, first, second);
              words.forEach(line, text, nothing);
              second.set(1);
              skip.apply(second);
            }
          };
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      calls.execute();
      long before = threads.getCurrentThreadAllocatedBytes();
      calls.execute();
      long garbage = threads.getCurrentThreadAllocatedBytes() - before;
      assertTrue(garbage < 20_000, garbage + " bytes for 80,000 calls");
    }
  }

  private static void assertWrong(Executable call, Object... phrases) {
    assertContains(assertThrows(IllegalArgumentException.class, call).getMessage(), phrases);
  }
}
