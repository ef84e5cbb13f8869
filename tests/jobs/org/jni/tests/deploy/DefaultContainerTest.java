package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Demanding jobs in YARN's default containers, with one attempt for each task. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class DefaultContainerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    // maps, records of each, and the megabytes of a key, a value and the mapper's live heap
    "1, 3, 0, 150, 0",
    "1, 3, 0, 50, 450",
    "20, 1, 45, 0, 0"
  })
  void largeRecordsPassAsOnStockHadoop(int maps, int records, int key, int value, int live)
      throws Exception {
    String[] lines =
        IntStream.range(0, maps)
            .mapToObj(map -> "%d %d %d %d %d\n".formatted(map, records, key, value, live))
            .toArray(String[]::new);
    String input = Cluster.shared().upload(lines);
    List<String> stock = largeRecords(input).parts();
    assertEquals(maps * records, stock.get(0).lines().count());

    YarnJob ours =
        largeRecords(
            input,
            "mapreduce.job.map.output.collector.class=org.jni.RustCollector",
            "mapreduce.job.reduce.shuffle.consumer.plugin.class=org.jni.RustShuffle");
    assertEquals(stock, ours.parts());
    assertEquals(maps, ours.counter("Rust", "NATIVE_SORT_TASKS"));
    assertEquals(1, ours.counter("Rust", "NATIVE_MERGE_TASKS"));
    // YARN looks less often than the task does, and could miss the peak.
    for (TaskCounter peak :
        List.of(
            TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX,
            TaskCounter.REDUCE_PHYSICAL_MEMORY_BYTES_MAX)) {
      long megabytes = ours.counter(peak) >> 20;
      assertTrue(megabytes < 1024, peak + " is " + megabytes + " MB");
    }
  }

  @Test
  void rustStepsHaveAStackOfSeveralMegabytes() throws Exception {
    Cluster cluster = Cluster.shared();
    Path jar = Artifacts.fatJar(folder.resolve("job.jar"), Artifacts.LIBRARY);
    String input = cluster.upload("recurse\narray\n");
    String output = cluster.newPath();
    Command driver =
        cluster.hadoop(
            "jar",
            jar,
            "org.jni.jobs.ConfiguredJob",
            YarnJob.options("rust.tune=false"),
            input,
            output,
            "stack-hungry");
    assertContains(driver.run().succeeded(), "RAW_REDUCE_TASKS=1");
    assertEquals(List.of("array\t2400000\nrecurse\t12000\n"), cluster.parts(output));
  }

  private YarnJob largeRecords(String input, String... more) throws Exception {
    String hadoopsOptions = "=" + MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;
    Stream<String> settings =
        Stream.of(
            "mapreduce.job.map.class=org.jni.jobs.LargeRecords$Emit",
            "mapreduce.job.reduce.class=org.jni.jobs.LargeRecords$Describe",
            "mapreduce.map.output.value.class=" + Text.class.getName(),
            "mapreduce.map.maxattempts=1",
            "mapreduce.reduce.maxattempts=1",
            "mapreduce.map.speculative=false",
            "mapreduce.task.progress-report.interval=100",
            MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS + hadoopsOptions,
            MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS + hadoopsOptions);
    return YarnJob.runJava(
        Cluster.shared(),
        Files.createTempDirectory(folder, "job"),
        input,
        Stream.concat(settings, Stream.of(more)).toArray(String[]::new));
  }
}
