package org.jni.internal.bridge;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.local.Fixtures.function;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jni.RustException;
import org.jni.RustFunction;
import org.jni.tests.local.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** No failure or misuse of a function crashes the JVM or leaks. */
@Timeout(120)
class FunctionLifeTest {
  private final Text text = new Text();

  @Test
  void itWorksOnAfterAnErrorButNotAfterAPanic() throws IOException {
    try (RustFunction number = function("number")) {
      assertFails(
          () -> number.apply(new Text("error"), text),
          "asked to fail \uD83D\uDE00",
          "functions.rs:");
      assertFails(() -> number.apply(new Text(new byte[] {-1}), text), "not UTF-8");
      number.apply(new Text("a"), text);
      assertEquals("1 a", text.toString());

      assertFails(() -> number.apply(new Text("panic"), text), "asked to panic", "functions.rs:");
      assertFails(() -> number.apply(new Text("a"), text), "earlier panic: asked to panic");
      assertEquals(3, number.counter("Test", "CALLS"));
    }
  }

  /** A short stream reaches Java after the call, and a long one during it. */
  @Test
  void anActionsExceptionPassesIntactEvenIfRustIgnoresIt() throws Exception {
    LongWritable result = new LongWritable();
    InterruptedException stop = new InterruptedException();
    int[] runs = {0};
    RustFunction.Action fail =
        () -> {
          runs[0]++;
          throw stop;
        };
    try (RustFunction stubborn = function("stubborn")) {
      for (long count : new long[] {3, 100_000}) {
        assertSame(
            stop,
            assertThrows(
                Exception.class, () -> stubborn.forEach(new LongWritable(count), result, fail)));
        assertEquals(count, stubborn.forEach(new LongWritable(count), result, () -> {}));
      }
    }
    assertEquals(2, runs[0]);
  }

  @Test
  void closingTwiceIsHarmlessAndUseAfterThatThrows() throws IOException {
    RustFunction user = function("user");
    user.close();
    user.close();
    assertIllegal(() -> user.apply(text, text), "user is closed");
  }

  @Test
  void oneCallAtATimeOnAnyThread() throws Exception {
    Text line = new Text("word");
    try (RustFunction words = function("words")) {
      Executable call = () -> words.forEach(line, text, () -> {});
      RustFunction.Action intrude =
          () -> {
            assertIllegal(call, "already in a call");
            assertIllegal(words::close, "already in a call");
            CompletableFuture.runAsync(() -> assertIllegal(call, "already in a call")).join();
          };
      assertEquals(1, words.forEach(line, text, intrude));
      assertEquals(1, onAnotherThread(() -> words.forEach(line, text, () -> {})));
      assertEquals(1, words.forEach(line, text, () -> {}));
    }
  }

  @Test
  void oneThatIsNeverClosedIsStillFreed() throws Exception {
    int handles = Reaper.liveHandles();
    Fixtures.Memory before = Fixtures.memory();
    for (int count = 0; count < 200; count++) {
      RustFunction words = function("words");
      // An action that holds its function, as a Mapper's does.
      words.forEach(new Text("x".repeat(10_000)), text, () -> assertTrue(words.has(0)));
    }
    while (Reaper.liveHandles() > handles || Fixtures.memory().live() - before.live() > 10_000) {
      System.gc();
      Thread.sleep(20);
    }
    Fixtures.assertNothingLeftSince(before);
  }

  private static <T> T onAnotherThread(Callable<T> call) throws Exception {
    FutureTask<T> task = new FutureTask<>(call);
    new Thread(task).start();
    return task.get();
  }

  private static void assertFails(Executable call, Object... phrases) {
    String message = assertThrows(RustException.class, call).getMessage();
    assertContains(message, "Rust function number");
    assertContains(message, phrases);
  }

  private static void assertIllegal(Executable call, String phrase) {
    assertContains(assertThrows(IllegalStateException.class, call).getMessage(), phrase);
  }
}
