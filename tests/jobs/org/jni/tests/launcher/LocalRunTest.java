package org.jni.tests.launcher;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.COUNTS;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.namesIn;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalRunTest {
  @TempDir Path folder;
  @TempDir Path temporary;

  @BeforeEach
  void writeInput() throws Exception {
    write(folder.resolve("in/a.txt"), TEXT);
  }

  private Command run(Object... arguments) {
    return launcher("run", List.of(arguments)).in(folder).with("TMPDIR", temporary);
  }

  @Test
  void printsOnlyItsSummaryAndLeavesOnlyItsOutput() throws Exception {
    Path side = write(folder.resolve("in/_side"), "shipped");
    String output = run("-files", side, "wordcount", "in", "out").run().succeeded();

    assertLinesMatch(
        List.of(
            "wordcount finished in [\\d.]+ s: 19 B at .*B/s, [\\d,]+ records/s",
            "  MAP_INPUT_RECORDS +2",
            "  MAP_OUTPUT_RECORDS +6",
            "  REDUCE_INPUT_GROUPS +4",
            "  REDUCE_OUTPUT_RECORDS +4",
            "Output is in " + folder.toRealPath().resolve("out")),
        output.lines().filter(line -> !line.startsWith("  Rust.")).toList());
    assertContains(output, "Rust.BLOCK_READ_TASKS");
    assertEquals(COUNTS, firstPart(folder.resolve("out")));
    assertEquals(List.of("in", "out"), namesIn(folder));
    assertEquals(List.of(), namesIn(temporary));
  }

  @Test
  void pathsAreTakenLiterallyInAnyLocale() throws Exception {
    String name = "logs [1], {a,b} 'ü' 100% #*";
    write(folder.resolve(name).resolve("a.txt"), TEXT);

    run("wordcount", name, name + " out").with("LC_ALL", "C").run().succeeded();

    assertEquals(COUNTS, firstPart(folder.resolve(name + " out")));
  }

  @Test
  void readsGlobsNestedFoldersAndSeveralInputs() throws Exception {
    write(folder.resolve("days/1/deep/a.txt"), "one");
    write(folder.resolve("b.log"), "two");
    write(folder.resolve("c.log"), "two");

    run("wordcount", "days", "*.log", "out").run().succeeded();

    assertEquals("one\t1\ntwo\t2\n", firstPart(folder.resolve("out")));
  }

  @Test
  void usesAllCoresUnlessToldOtherwise() throws Exception {
    for (int i = 0; i < 4; i++) {
      write(folder.resolve("in/" + i), TEXT);
    }
    assertEquals(3, mapThreads("wordcount", "in", "out"));
    assertEquals(1, mapThreads("-Dmapreduce.local.map.tasks.maximum=1", "wordcount", "in", "out1"));
  }

  private long mapThreads(Object... arguments) throws Exception {
    Command command = run("--verbose", List.of(arguments));
    String log =
        command.with("HADOOP_CLIENT_OPTS", "-XX:ActiveProcessorCount=3 -Xmx1g").run().succeeded();
    Pattern thread = Pattern.compile("Map Task Executor #\\d+");
    return thread.matcher(log).results().map(MatchResult::group).distinct().count();
  }

  @Test
  void aFailedTaskShowsItsReasonAndDoesNotBlockTheNextTry() throws Exception {
    Files.writeString(folder.resolve("in/wide.txt"), TEXT, UTF_16);

    String output = run("wordcount", "in", "out").run().failed();

    assertContains(output, "hadoop-jni: wordcount failed: ", "wide.txt", "UTF-16");
    assertEquals(1, output.lines().count(), output);
    assertEquals(List.of("in"), namesIn(folder));
    assertEquals(List.of(), namesIn(temporary));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void drawsAProgressBarOnATerminal() throws Exception {
    String screen =
        new Command("script", "-qec", "\"$LAUNCHER\" run wordcount in out", "/dev/null")
            .in(folder)
            .with("LAUNCHER", LAUNCHER)
            .with("TERM", "xterm")
            .run()
            .succeeded();

    assertTrue(Pattern.compile("\\[[#-]{30}] +\\d+%").matcher(screen).find(), screen);
    assertContains(screen, "\r\033[Kwordcount finished");
  }

  @ParameterizedTest
  @CsvSource({
    "15, out",
    "15, out/_temporary/0/_temporary",
    "2, out/_temporary/0/_temporary",
    "9, out/_temporary/0/_temporary"
  })
  @EnabledOnOs(OS.LINUX)
  @Timeout(120)
  void aStoppedRunCleansUp(int signal, String stopWhenThisExists) throws Exception {
    write(folder.resolve("in/a.txt"), TEXT.repeat(300));
    String aTaskPerLine = "-Dmapreduce.input.fileinputformat.split.maxsize=" + TEXT.length() / 2;
    ProcessBuilder command =
        new ProcessBuilder(
            // A build that runs in the background passes on that it ignores Ctrl-C.
            "env",
            "--default-signal=INT",
            LAUNCHER.toString(),
            "run",
            aTaskPerLine,
            "-Dmapreduce.job.reduces=0",
            "wordcount",
            "in",
            "out");
    command.directory(folder.toFile()).environment().put("TMPDIR", temporary.toString());
    // Java stops reading from a process that has died, but cat goes on until the JVM has too.
    List<Process> pipeline =
        ProcessBuilder.startPipeline(
            List.of(command.redirectErrorStream(true), new ProcessBuilder("cat")));
    Process process = pipeline.get(0);
    try {
      while (process.isAlive() && !Files.exists(folder.resolve(stopWhenThisExists))) {
        Thread.sleep(10);
      }
    } finally {
      new Command("sh", "-c", "kill -" + signal + " " + process.pid()).run();
    }
    String output = new String(pipeline.get(1).getInputStream().readAllBytes());

    assertEquals(128 + signal, process.waitFor(), output);
    assertEquals(List.of(), namesIn(temporary), output);
    assertFalse(Files.exists(folder.resolve("out")), output);
  }
}
