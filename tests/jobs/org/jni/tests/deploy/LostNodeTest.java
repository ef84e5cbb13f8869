package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.jni.RustJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One of three nodes dies while reducers fetch from a hundred maps, with speculation on. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
@Timeout(900)
class LostNodeTest {
  private static final int REDUCERS = 2;
  private static final String[] TEXTS =
      IntStream.range(0, 100).mapToObj(seed -> Words.text(seed, 5000)).toArray(String[]::new);

  /** By Hadoop's defaults, a silent node would be waited for during many minutes. */
  private static final List<String> IMPATIENT =
      YarnJob.options(
          "yarn.nodemanager.resource.memory-mb=2560",
          "yarn.nm.liveness-monitor.expiry-interval-ms=15000",
          "yarn.client.nodemanager-connect.max-wait-ms=3000",
          "yarn.client.nodemanager-connect.retry-interval-ms=500",
          "yarn.app.mapreduce.am.job.node-blacklisting.enable=false",
          "mapreduce.reduce.shuffle.connect.timeout=2000",
          "mapreduce.reduce.shuffle.retry-delay.max.ms=2000",
          "mapreduce.job.reduce.slowstart.completedmaps=0.05");

  @TempDir Path folder;

  @Test
  void aRustReducer() throws Exception {
    assertJavasResult(true);
  }

  @Test
  void aJavaReducer() throws Exception {
    assertJavasResult(false);
  }

  private void assertJavasResult(boolean reducesInRust) throws Exception {
    try (Cluster cluster = new Cluster("--nodes", 3, IMPATIENT)) {
      String output = cluster.newPath();
      Job job = Job.getInstance(cluster.configuration());
      job.setJar(Artifacts.fatJar(folder.resolve("job.jar"), Artifacts.LIBRARY).toString());
      job.getConfiguration().setBoolean("rust.tune", false);
      job.setSpeculativeExecution(true);
      job.setNumReduceTasks(REDUCERS);
      if (reducesInRust) {
        Words.readAndWrite(job, cluster.upload(TEXTS), output);
        job.getConfiguration().set("rust.library", Artifacts.FIXTURES.toString());
        RustJob.configure(job, "wordcount");
      } else {
        Words.count(job, cluster.upload(TEXTS), output);
        RustJob.accelerate(job);
      }

      job.submit();
      while (job.reduceProgress() < 0.05) {
        assertFalse(job.isComplete());
        Thread.sleep(200);
      }
      boolean hasMaster =
          cluster.filesOfNode(2).stream().anyMatch(name -> name.endsWith("_000001"));
      cluster.killNode(hasMaster ? 3 : 2);
      assertTrue(job.mapProgress() < 1);

      assertTrue(job.waitForCompletion(false), job.getStatus().getFailureInfo());
      Words.assertSameParts(Words.countedByJava(folder, REDUCERS, TEXTS), cluster.parts(output));
      YarnJob done = new YarnJob(cluster, null, output, job);
      assertEquals(TEXTS.length, done.counter("Rust", "NATIVE_SORT_TASKS"));
      assertEquals(REDUCERS, done.counter("Rust", "NATIVE_MERGE_TASKS"));
      assertTrue(done.counter(JobCounter.TOTAL_LAUNCHED_MAPS) > TEXTS.length);
      assertContains(done.logs("syslog"), "unusable node", "Ignoring obsolete output");
    }
  }
}
