package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that need a JVM of their own, since they may crash it or need a container's settings. */
class TaskLimitsTest {
  @TempDir Path folder;

  @Test
  void rustStepsHaveAStackOfSeveralMegabytes() throws Exception {
    String log = driver("recurse\narray\n", List.of(), "stack-hungry").run().succeeded();
    assertContains(log, "RAW_REDUCE_TASKS=1");
    assertEquals(
        "array\t2400000\nrecurse\t12000\n", Files.readString(folder.resolve("out/part-r-00000")));
  }

  /** Hadoop's buffer takes 140 MB in two spills. A default container leaves Rust a smaller one. */
  @ParameterizedTest
  @ValueSource(
      strings = {"org.apache.hadoop.mapred.MapTask$MapOutputBuffer", "org.jni.RustCollector"})
  void aSpillLimitThatHadoopMeetsIsMetInADefaultContainer(String collector) throws Exception {
    List<String> options =
        YarnJob.options(
            "mapreduce.job.map.output.collector.class=" + collector,
            "mapreduce.task.spill.files.count.limit=3",
            "mapreduce.job.map.class=org.jni.jobs.Flood",
            "mapreduce.job.combine.class=" + IntSumReducer.class.getName(),
            "mapreduce.job.reduce.class=" + IntSumReducer.class.getName(),
            "mapreduce.job.output.key.class=" + Text.class.getName(),
            "mapreduce.job.output.value.class=" + IntWritable.class.getName());
    String log = driver("140\n", options).with("CONTAINER_ID", "container").run().succeeded();
    assertEquals(collector.startsWith("org.jni"), log.contains("NATIVE_SORT_TASKS=1"), log);
    assertEquals(
        Collections.nCopies(10, String.valueOf(140 * 1024 / 10)),
        Files.readAllLines(folder.resolve("out/part-r-00000")).stream()
            .map(line -> line.split("\t")[1])
            .toList());
  }

  private Command driver(String input, List<String> options, Object... rustJob) throws Exception {
    List<String> local =
        YarnJob.options(
            "rust.library=" + Artifacts.FIXTURES,
            "hadoop.tmp.dir=" + folder,
            "mapreduce.client.completion.pollinterval=20");
    Path in = Files.writeString(folder.resolve("in"), input);
    Probe jvm = new Probe(folder, Probe.in(folder).classPath(), List.of("-Xmx820m"));
    return new Command(
            jvm.command(
                "ConfiguredJob", local, options, in, folder.resolve("out"), List.of(rustJob)))
        .in(folder);
  }
}
