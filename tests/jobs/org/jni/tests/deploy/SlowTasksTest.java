package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.apache.hadoop.mapreduce.JobCounter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Records that take long. Hadoop numbers its maps from the longest file down. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class SlowTasksTest {
  @Test
  void aSlowRecordOutlivesTheTimeoutAndAStuckOneDoesNot() throws Exception {
    YarnJob job = count("a\n!stuck\n", "a\n!slow\n", false, 10_000);
    assertEquals(List.of("!slow\t1\n!stuck\t1\na\t2\n"), job.parts());
    assertContains(job.firstAttemptOf(0), "task timeout set: 10s, taskTimedOut: true");
    assertEquals(3, job.counter(JobCounter.TOTAL_LAUNCHED_MAPS));
  }

  @Test
  void aSpeculativeAttemptOvertakesAStraggler() throws Exception {
    YarnJob job = count("a b\n!straggle\n", "a\n", true, 100_000);
    assertEquals(List.of("!straggle\t1\na\t2\nb\t1\n"), job.parts());
    assertContains(job.firstAttemptOf(0), "Speculation: attempt_", "succeeded first");
    assertEquals(0, job.counter(JobCounter.NUM_FAILED_MAPS));
  }

  private static YarnJob count(String longer, String shorter, boolean speculates, int timeoutMillis)
      throws Exception {
    Cluster cluster = Cluster.shared();
    return YarnJob.run(
        cluster,
        "deploy-faults",
        cluster.upload(longer, shorter),
        "mapreduce.task.timeout=" + timeoutMillis,
        "mapreduce.task.timeout.check-interval-ms=200",
        "mapreduce.map.speculative=" + speculates,
        "mapreduce.job.reduce.slowstart.completedmaps=1");
  }
}
