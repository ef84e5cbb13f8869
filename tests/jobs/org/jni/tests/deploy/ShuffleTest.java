package org.jni.tests.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * RustShuffle fetches over HTTP only on YARN. Each reducer here gets two segments too large for the
 * heap, and five that fit only if it merges them to disk meanwhile. That makes more runs than it
 * may merge at once.
 */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class ShuffleTest {
  private static final int REDUCERS = 2;
  private static final int LARGE = 2;
  private static final int SMALL = 5;

  private static final String[] TEXTS =
      IntStream.range(0, LARGE + SMALL)
          .mapToObj(i -> Words.text(i, i < LARGE ? 200_000 : 40_000))
          .toArray(String[]::new);

  private static final List<String> CRAMPED =
      List.of(
          "mapreduce.job.reduces=" + REDUCERS,
          "mapreduce.reduce.memory.totalbytes=800000",
          "mapreduce.reduce.shuffle.input.buffer.percent=1",
          "mapreduce.reduce.shuffle.memory.limit.percent=0.4",
          "mapreduce.reduce.shuffle.merge.percent=0.45",
          "mapreduce.task.io.sort.factor=2",
          "mapreduce.job.reduce.slowstart.completedmaps=1",
          "mapreduce.map.speculative=false",
          "mapreduce.reduce.speculative=false");

  @TempDir Path folder;

  @Test
  void aJavaJobMergesWhatHadoopsCollectorWrote() throws Exception {
    Cluster cluster = Cluster.shared();
    String[] settings =
        settings("mapreduce.job.reduce.shuffle.consumer.plugin.class=org.jni.RustShuffle");
    assertEveryRouteGivesHadoopsResult(
        YarnJob.runJava(cluster, folder, cluster.upload(TEXTS), settings));
  }

  @Test
  void aRustJobMergesCompressedAndEncryptedSegments() throws Exception {
    Cluster cluster = Cluster.shared();
    String[] settings =
        settings(
            "mapreduce.map.output.compress=true", "mapreduce.job.encrypted-intermediate-data=true");
    assertEveryRouteGivesHadoopsResult(
        YarnJob.runStock(cluster, "wordcount", cluster.upload(TEXTS), settings));
  }

  private static String[] settings(String... more) {
    return Stream.concat(CRAMPED.stream(), Stream.of(more)).toArray(String[]::new);
  }

  private void assertEveryRouteGivesHadoopsResult(YarnJob job) throws Exception {
    List<String> expected = Words.countedByJava(folder, REDUCERS, TEXTS);
    Words.assertSameParts(expected, job.parts());
    assertEquals(
        String.join("", expected).lines().count(), job.counter(TaskCounter.REDUCE_INPUT_GROUPS));
    assertEquals(REDUCERS, job.counter("Rust", "NATIVE_MERGE_TASKS"));
    assertEquals(0, job.counter(TaskCounter.FAILED_SHUFFLE));

    String log = job.logs("syslog");
    assertEquals(REDUCERS * LARGE, log.lines().filter(line -> line.endsWith("to DISK")).count());
    assertEquals(REDUCERS * SMALL, log.lines().filter(line -> line.endsWith("to MEMORY")).count());
    // The maps write each record once, and merges from memory add at most the small third.
    assertTrue(
        job.counter(TaskCounter.SPILLED_RECORDS)
            > 1.5 * job.counter(TaskCounter.REDUCE_INPUT_RECORDS));
  }
}
