package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One word count on YARN, in which the first attempt of each map meets another fault. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class FaultsTest {
  private static final List<String> FAULTS = List.of("!panic", "!kill", "!full", "!crash");
  private static final int WORDS = 300_000;

  private static String[] texts;
  private static YarnJob job;

  @BeforeAll
  static void run() throws Exception {
    texts = new String[FAULTS.size()];
    for (int i = 0; i < texts.length; i++) {
      // The fault comes after some spills. Hadoop numbers its maps from the longest file down.
      texts[i] = Words.text(i, WORDS) + FAULTS.get(i) + "\n" + Words.text(-1, WORDS - i * 20_000);
    }
    Cluster cluster = Cluster.shared();
    job =
        YarnJob.run(
            cluster,
            "deploy-faults",
            cluster.upload(texts),
            "mapreduce.task.io.sort.mb=1",
            "mapreduce.map.speculative=false",
            "mapreduce.job.reduce.slowstart.completedmaps=1");
  }

  @Test
  void retriesGiveExactOutputAndCounters(@TempDir Path folder) throws Exception {
    Words.assertSameParts(Words.countedByJava(folder, 1, texts), job.parts());
    assertEquals(FAULTS.size(), job.counter(JobCounter.NUM_FAILED_MAPS));
    assertEquals(FAULTS.size(), job.counter("Rust", "NATIVE_SORT_TASKS"));
    assertEquals(
        String.join("", texts).lines().count(), job.counter(TaskCounter.MAP_INPUT_RECORDS));
  }

  @Test
  void aPanicIsLocated() throws Exception {
    assertContains(attemptWith("!panic"), "deploy-faults", "told to panic", "faults.rs:", "in-0");
  }

  @Test
  void aContainerIsKilledInTheMiddleOfASpill() throws Exception {
    assertContains(attemptWith("!kill"), "137");
  }

  @Test
  void aFullDiskIsReported() throws Exception {
    assertContains(attemptWith("!full"), "File too large");
  }

  @Test
  void aCrashLeavesItsReportInTheLogsWithRustSymbols() throws Exception {
    String report = job.logs("hs_err_pid");
    assertContains(report, "SIGSEGV", "write_to_nowhere", "deploy", "org.jni.JNITest");
  }

  private static String attemptWith(String fault) throws Exception {
    return job.firstAttemptOf(FAULTS.indexOf(fault));
  }
}
