package org.jni.tests.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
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
      assertTrue(0 < bytes && bytes < values * Long.BYTES * 3 / 4, peak + " is " + bytes);
    }
  }

  @Test
  void aLargeSortBufferFitsBesideAFullHeap(@TempDir Path folder) throws Exception {
    YarnJob job =
        YarnJob.runJava(
            cluster,
            folder,
            cluster.upload("600\n"),
            settings(
                "mapreduce.job.map.class=org.jni.jobs.Flood",
                "mapreduce.job.map.output.collector.class=org.jni.RustCollector",
                "mapreduce.task.io.sort.mb=512",
                "mapreduce.map.memory.mb=2048",
                fullHeap(1638)));
    List<String> counts = job.parts().get(0).lines().map(line -> line.split("\t")[1]).toList();
    assertEquals(Stream.generate(() -> "61440").limit(10).toList(), counts);
    assertEquals(1, job.counter("Rust", "NATIVE_SORT_TASKS"));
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

  /** Makes the whole heap resident, as it is in a task that has run for long. */
  private static String fullHeap(int megabytes) {
    return "mapreduce.map.java.opts=-XX:+AlwaysPreTouch -Xms" + megabytes + "m";
  }

  /** Adds one attempt, and Hadoop's own JVM options in place of the test cluster's. */
  private static String[] settings(String... more) {
    String options = "=" + MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;
    return Stream.concat(
            Stream.of(
                "mapreduce.map.maxattempts=1",
                "mapreduce.reduce.maxattempts=1",
                MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS + options,
                MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS + options),
            Stream.of(more))
        .toArray(String[]::new);
  }
}
