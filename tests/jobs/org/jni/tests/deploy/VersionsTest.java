package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same jar and library on other releases of Hadoop and Java than the rest of the tests use. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class VersionsTest {
  private static final String TEXT = Words.text(1, 300_000);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"3.3.6, 8, 1.8.", "3.4.1, 11, 11."})
  void wholeJobsRunOnYarn(String hadoop, int jdk, String javaVersion) throws Exception {
    try (Cluster cluster = new Cluster("--hadoop", hadoop, "--jdk", jdk)) {
      YarnJob job =
          YarnJob.runStock(
              cluster,
              "wordcount",
              cluster.upload(TEXT),
              "mapreduce.job.reduces=2",
              "mapreduce.task.io.sort.mb=1",
              "mapreduce.map.output.compress=true",
              "mapreduce.job.encrypted-intermediate-data=true");
      Words.assertSameParts(Words.countedByJava(folder, 2, TEXT), job.parts());
      assertEquals(1, job.counter("Rust", "BLOCK_READ_TASKS"));
      assertEquals(1, job.counter("Rust", "NATIVE_SORT_TASKS"));
      assertEquals(2, job.counter("Rust", "RAW_REDUCE_TASKS"));
      assertContains(job.logs("syslog"), "java.version: " + javaVersion, "common-" + hadoop);

      Deployment.shipped(cluster, folder).assertRuns(Deployment.Mode.UBER);

      String[] lines = Collections.nCopies(10, "a\n").toArray(String[]::new);
      YarnJob tuned = YarnJob.runTuned(cluster, "wordcount", cluster.upload(lines));
      assertEquals(List.of("a\t10\n"), tuned.parts());
      TuningTest.assertTasks(tuned, 1, true);
    }
  }

  @Test
  void localModeRunsOnJdk25() throws Exception {
    List<String> jdk =
        new Command(Cluster.ROOT.resolve("tests/cluster/jdk"), 25)
            .run()
            .succeeded()
            .lines()
            .toList();
    String javaHome = jdk.get(jdk.size() - 1);
    Files.writeString(folder.resolve("in"), TEXT);
    assertContains(launch(javaHome, "doctor"), "Java       25");
    String output = launch(javaHome, "run", "wordcount", "in", "out");
    assertFalse(output.contains("WARNING"), output);
    Words.assertSameParts(
        Words.countedByJava(folder, 1, TEXT),
        List.of(Files.readString(folder.resolve("out/part-r-00000"))));
  }

  private String launch(String javaHome, String... arguments) throws Exception {
    return new Command(Artifacts.LAUNCHER, List.of(arguments))
        .with("JAVA_HOME", javaHome)
        .in(folder)
        .run()
        .succeeded();
  }
}
