package org.jni.tests.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.JobCounter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The tasks that a Rust job gets on YARN when nobody tunes it. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class TuningTest {
  private static final String[] TEXTS =
      IntStream.range(0, 12).mapToObj(seed -> Words.text(seed, 2000)).toArray(String[]::new);

  @TempDir Path folder;

  @Test
  void aSmallQuickJobIsOneMapInUberMode() throws Exception {
    YarnJob job = run("wordcount", TEXTS);
    Words.assertSameParts(Words.countedByJava(folder, 1, TEXTS), job.parts());
    assertTasks(job, 1, true);
  }

  @Test
  void severalReducersKeepTheirContainers() throws Exception {
    YarnJob job = run("wordcount", TEXTS, "mapreduce.job.reduces=2");
    Words.assertSameParts(Words.countedByJava(folder, 2, TEXTS), job.parts());
    assertTasks(job, 1, false);
  }

  @Test
  void theUsersWordOnUberModeStands() throws Exception {
    assertTasks(run("wordcount", TEXTS, "mapreduce.job.ubertask.enable=false"), 1, false);
  }

  @Test
  void aMapOnlyJobKeepsItsPartFiles() throws Exception {
    YarnJob job = run("values", TEXTS);
    assertEquals(List.of(TEXTS).stream().sorted().toList(), job.parts().stream().sorted().toList());
    assertTasks(job, TEXTS.length, true);
  }

  @Test
  void aSlowMapperKeepsItsContainers() throws Exception {
    YarnJob job = run("deploy-slow", new String[] {"!a\n", "!a\n"});
    assertEquals(List.of("!a\t2\n"), job.parts());
    assertTasks(job, 2, false);
  }

  @Test
  void emptyFilesDoNotHideASlowMapper() throws Exception {
    YarnJob job = run("deploy-slow", new String[] {"", "!a\n", "", "", ""});
    assertEquals(List.of("!a\t1\n"), job.parts());
    assertTasks(job, 5, false);
  }

  @Test
  void aCrashInTheTrialHarmsNothing() throws Exception {
    YarnJob job = run("deploy-abort", new String[] {"a\n"});
    assertEquals(List.of("a\t1\n"), job.parts());
    assertTasks(job, 1, false);
  }

  private static YarnJob run(String name, String[] texts, String... settings) throws Exception {
    return YarnJob.runTuned(Cluster.shared(), name, Cluster.shared().upload(texts), settings);
  }

  static void assertTasks(YarnJob job, int maps, boolean isUber) throws Exception {
    job.result().succeeded();
    assertEquals(maps, job.counter("Rust", "BLOCK_READ_TASKS"));
    assertEquals(isUber, job.counter(JobCounter.TOTAL_LAUNCHED_UBERTASKS) > 0);
  }
}
