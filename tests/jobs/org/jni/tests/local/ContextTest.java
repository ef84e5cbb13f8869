package org.jni.tests.local;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.local.Step.rust;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Settings, counters and logs. */
class ContextTest extends LocalTest {
  @Test
  void settingsAreExpandedAndNamesKeepTheirEmoji() throws Exception {
    String name = "test.\uD83D\uDE00";
    Outcome outcome =
        given(name + "\nunset")
            .set(name, "\uD83D\uDE00 ${test.other}")
            .set("test.other", "é")
            .run(rust("names"));
    assertEquals(1, outcome.assertText(name + "\t\uD83D\uDE00 é\nunset\t\n").counter("Test", name));
  }

  @Test
  void aMillionIncrementsWithTheLastInCleanup() throws Exception {
    Outcome outcome = given("999\n".repeat(1001)).run(rust("counting")).assertText("cleaned up\n");
    assertEquals(1_000_000, outcome.counter("Test", "TICKS"));
  }

  /** The failed task's reporter thread meets the limit too, and Hadoop then ends the JVM. */
  @Test
  void tooManyCountersAreAClearError() throws Exception {
    assertContains(inOwnJvm(List.of(), ManyCounters.class), "Too many counters", "max=120");
  }

  @Test
  void soIsANameThatHadoopWouldCutShort() throws Exception {
    assertEquals(1, given("n".repeat(64)).run(rust("names")).counter("Test", "n".repeat(64)));
    given("n".repeat(65)).run(rust("names")).assertFailed("over 64 characters");
  }

  /** A critical section would hold up the collection, and so the answer that the record awaits. */
  @Test
  void aSlowRecordDoesNotStallTheGarbageCollector() throws Exception {
    FutureTask<Path> collector =
        new FutureTask<>(
            () -> {
              while (!Files.exists(folder.resolve("asked"))) {
                Thread.sleep(5);
              }
              var canary = new WeakReference<>(new byte[1 << 20]);
              while (canary.get() != null) {
                System.gc();
              }
              return Files.createFile(folder.resolve("answered"));
            });
    new Thread(collector).start();
    try {
      given(folder.toString()).run(rust("wait")).assertText("answered\n");
    } finally {
      collector.cancel(true);
    }
  }

  @Test
  void rustLogsAtEachTasksOwnLevel() throws Exception {
    String log =
        inOwnJvm(
            List.of("env", "-u", "RUST_LOG"), LoggingJobs.class, "DEBUG", "WARN", "INFO", "OFF");
    assertEquals(
        List.of(
            "debug of DEBUG",
            "info of DEBUG",
            "warning of DEBUG",
            "warning of WARN",
            "info of INFO",
            "warning of INFO"),
        log.lines()
            .filter(line -> line.contains("fixtures::"))
            .map(line -> line.replaceAll(".*] ", ""))
            .toList());
    assertContains(log, "print of OFF", "skipped a bad record at byte 2 of");
  }

  @Tag("slow")
  @Test
  void unlessRustLogSaysOtherwise() throws Exception {
    String log = inOwnJvm(List.of("env", "RUST_LOG=info"), LoggingJobs.class, "ERROR", "DEBUG");
    assertTrue(log.contains("info of ERROR"), log);
    assertFalse(log.contains("debug of"), log);
  }

  /** Returns all that the JVM printed, and so what Rust wrote to standard error. */
  private String inOwnJvm(List<String> prefix, Class<?> main, String... arguments)
      throws Exception {
    return new Command(
            prefix,
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-Dtest.library.fixtures=" + System.getProperty("test.library.fixtures"),
            main.getName(),
            folder,
            List.of(arguments))
        .with("CLASSPATH", System.getProperty("java.class.path"))
        .run()
        .succeeded();
  }

  /** Prints why a job with 200 counters failed. */
  static final class ManyCounters {
    public static void main(String[] arguments) throws Exception {
      String names =
          IntStream.range(0, 200).mapToObj(n -> "name" + n).collect(Collectors.joining("\n"));
      Scenario given = new Scenario(Path.of(arguments[0])).file("names", names);
      System.out.println(given.run(rust("names")).assertFailed().failure);
    }
  }

  /** Runs a job that logs at each of the levels, and then one that skips a record. */
  static final class LoggingJobs extends LocalTest {
    public static void main(String[] arguments) throws Exception {
      LoggingJobs jobs = new LoggingJobs();
      jobs.folder = Path.of(arguments[0]);
      for (String level : List.of(arguments).subList(1, arguments.length)) {
        jobs.given(level)
            .set(MRJobConfig.MAP_LOG_LEVEL, level)
            .run(rust("chatter"))
            .assertText("0\t" + level + "\n");
      }
      jobs.given("1\nx").set("rust.bad.records.limit", 1).run(rust("numbers")).assertSucceeded();
    }
  }
}
