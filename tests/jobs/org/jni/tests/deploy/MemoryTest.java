package org.jni.tests.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tasks under YARN's check of physical memory. Each gets one attempt. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class MemoryTest {
  private Cluster cluster;

  @BeforeEach
  void start() throws Exception {
    cluster = Cluster.shared();
  }

  @Test
  void twentyMillionKeysAreCountedExactlyInADefaultContainer() throws Exception {
    int keys = 20_000_000;
    YarnJob job = YarnJob.run(cluster, "deploy-distinct", cluster.upload(keys + "\n"), settings());
    job.result().succeeded();
    var part = new org.apache.hadoop.fs.Path(job.output(), "part-r-00000");
    try (var lines = new BufferedReader(new InputStreamReader(cluster.hdfs().open(part), UTF_8))) {
      for (int key = 0; key < keys; key++) {
        String padded = Integer.toString(100_000_000 + key).substring(1);
        assertEquals(padded + (key % 10 == 0 ? "\t2" : "\t1"), lines.readLine());
      }
      assertNull(lines.readLine());
    }
  }

  @Test
  void oneKeyWithAHundredMillionValuesRunsInFlatMemory() throws Exception {
    long values = 100_000_000;
    YarnJob job = YarnJob.run(cluster, "deploy-hot-key", cluster.upload(values + "\n"), settings());
    assertEquals(List.of(values + "\t" + values * (values - 1) / 2 + "\n"), job.parts());
    for (TaskCounter peak :
        List.of(
            TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX,
            TaskCounter.REDUCE_PHYSICAL_MEMORY_BYTES_MAX)) {
      long bytes = job.counter(peak);
      assertTrue(0 < bytes && bytes < values * Long.BYTES / 2, peak + " is " + bytes);
    }
  }

  @ParameterizedTest
  @CsvSource({"2048, 1638, 512, 600", "1024, 820, 100, 300"})
  void theCollectorFitsBesideAFullHeap(
      int container, int heap, int sortBuffer, int emitted, @TempDir Path folder) throws Exception {
    YarnJob job =
        YarnJob.runJava(
            cluster,
            folder,
            cluster.upload(emitted + "\n"),
            settings(
                "mapreduce.job.map.class=org.jni.jobs.Flood",
                "mapreduce.job.map.output.collector.class=org.jni.RustCollector",
                "mapreduce.task.io.sort.mb=" + sortBuffer,
                "mapreduce.map.memory.mb=" + container,
                fullHeap(heap)));
    List<String> counts = job.parts().get(0).lines().map(line -> line.split("\t")[1]).toList();
    assertEquals(Collections.nCopies(10, String.valueOf(emitted * 1024 / 10)), counts);
    assertEquals(1, job.counter("Rust", "NATIVE_SORT_TASKS"));
    // YARN looks less often than the task does, and could miss the peak.
    long peak = job.counter(TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX) >> 20;
    assertTrue(heap < peak && peak < container, peak + " MB");
  }

  @Test
  void aReserveSavesATaskThatYarnWouldKill() throws Exception {
    String input = cluster.upload("400\n");
    YarnJob killed = YarnJob.run(cluster, "deploy-allocate", input, settings(fullHeap(820)));
    assertContains(killed.result().failed(), "beyond the 'PHYSICAL' memory limit");

    String[] reserving = settings(fullHeap(820), "rust.memory.reserve.mb=450");
    assertEquals(
        List.of("400\n"), YarnJob.run(cluster, "deploy-allocate", input, reserving).parts());
  }

  /** Makes the whole heap resident, as in a long task, and the JVM as large on any machine. */
  private static String fullHeap(int megabytes) {
    return "mapreduce.map.java.opts=-XX:+AlwaysPreTouch -XX:ActiveProcessorCount=2 -Xms"
        + megabytes
        + "m";
  }

  /** One attempt, which measures itself often, with Hadoop's own JVM options. */
  private static String[] settings(String... more) {
    String options = "=" + MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;
    return Stream.concat(
            Stream.of(
                "mapreduce.map.maxattempts=1",
                "mapreduce.task.progress-report.interval=100",
                "mapreduce.reduce.maxattempts=1",
                MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS + options,
                MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS + options),
            Stream.of(more))
        .toArray(String[]::new);
  }
}
