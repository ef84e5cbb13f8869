package org.jni.tests.pipes;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hadoop-jni run --pipes} in local mode. */
class LocalLauncherTest {
  private static final String SETTING = "-Dmapreduce.pipes.executable=";

  @TempDir Path folder;
  @TempDir Path temporary;

  @Test
  void itShowsTheChildsLogAndLeavesOnlyTheOutput() throws Exception {
    Files.writeString(folder.resolve("in"), "a\n");
    Path executable = Files.createSymbolicLink(folder.resolve("it's, $ours"), ClusterTest.FIXTURES);
    String printed = run(SETTING + executable, "chatter", "in", "out").succeeded();
    assertContains(printed, "print of a", "info of a");
    assertEquals("0\ta\n", Files.readString(folder.resolve("out/part-00000")));
    assertEquals(Set.of("in", "it's, $ours", "out"), Set.of(folder.toFile().list()));
    assertEquals(Set.of(), Set.of(temporary.toFile().list()));
  }

  @Test
  void anotherProgramIsRefusedBeforeATaskWaitsForIt() throws Exception {
    assertContains(
        run(SETTING + "/usr/bin/true", "wordcount", ".", "out").failed(),
        "is not a hadoop-jni Pipes executable");
  }

  /** The input is more than the sockets hold, so a parent that stopped reading would hang. */
  @Tag("slow")
  @Test
  void tooManyCountersEndTheJob() throws Exception {
    String names = IntStream.range(0, 200).mapToObj(n -> n + "\n").collect(Collectors.joining());
    Files.writeString(folder.resolve("in"), names + ("x".repeat(60) + "\n").repeat(400_000));
    // Hadoop's next progress report would fail on the counters too, and end the JVM.
    String noReports = "-Dmapreduce.task.progress-report.interval=300000";
    assertContains(
        run(SETTING + ClusterTest.FIXTURES, noReports, "names", "in", "out").failed(),
        "Too many counters");
  }

  private Command.Result run(Object... arguments) throws Exception {
    return new Command(ClusterTest.LAUNCHER, "run", "--pipes", List.of(arguments))
        .in(folder)
        .with("TMPDIR", temporary)
        .with("RUST_LOG", "info")
        .run();
  }
}
