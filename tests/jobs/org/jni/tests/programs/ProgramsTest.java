package org.jni.tests.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other projects' programs write the same under {@code accelerate} as on stock Hadoop. */
class ProgramsTest {
  private static final Path PROGRAMS = Path.of(System.getProperty("test.root"), "tests/programs");
  private static final String FOUND = "Rust found the order of ";
  private static final String ALL_TASKS_OF_A_JOB =
      ".*: Rust sorted in ([1-9]\\d*) of \\1 map tasks, merged in ([1-9]\\d*) of \\2 reduce"
          + " tasks.*";
  private static final int AVRO_SYNC_BYTES = 16;

  @TempDir static Path input;
  @TempDir Path folder;

  @BeforeAll
  static void makeInput() throws Exception {
    new Command(program("stock", "input", 3000, input)).run().succeeded();
  }

  @Test
  void secondarySort() throws Exception {
    Random random = new Random(1);
    Stream<String> pairs =
        Stream.generate(() -> random.nextInt(-500, 500) + " " + random.nextInt());
    Path in = Files.write(folder.resolve("pairs"), pairs.limit(200_000).toList());

    String log = compare(1, out -> List.of("examples", "secondarysort", in, out));

    assertContains(log, FOUND + "org.apache.hadoop.examples.SecondarySort$IntPair");
  }

  /** No two matches are equally frequent, since Hadoop promises no order among those. */
  @Test
  void grep() throws Exception {
    Path in = input.resolve("orders");

    String log = compare(2, out -> List.of("examples", "grep", in, out, "product-\\d"));

    assertContains(log, FOUND + "org.apache.hadoop.io.LongWritable");
  }

  @Test
  void teraSort() throws Exception {
    Path in = folder.resolve("rows");
    Path verdict = folder.resolve("verdict");
    run("accelerated", "examples", "teragen", 50_000, in);

    compare(1, out -> List.of("examples", "terasort", "-Dmapreduce.job.reduces=3", in, out));

    run("accelerated", "examples", "teravalidate", folder.resolve("accelerated"), verdict);
    assertLinesMatch(
        List.of("checksum\t\\p{XDigit}+"), Files.readAllLines(verdict.resolve("part-r-00000")));
  }

  @Test
  void streamingByKeyFields() throws Exception {
    List<Object> job =
        List.of(
            "streaming",
            "-Dmapreduce.job.output.key.comparator.class="
                + "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
            "-Dmapreduce.partition.keycomparator.options=-k2,2nr -k1,1",
            "-Dstream.num.map.output.key.fields=2",
            List.of("-mapper", "cut -f1,4", "-reducer", "cat", "-input", input.resolve("orders")));

    String log = compare(1, out -> List.of(job, "-output", out));

    assertContains(log, FOUND + "org.apache.hadoop.io.Text");
  }

  @Test
  @Tag("slow")
  void avroInBothItsApis() throws Exception {
    String log = compare(2, out -> List.of("avro", input, out));

    assertContains(log, FOUND + "org.apache.avro.mapred.AvroKey");
  }

  @Test
  @Tag("slow")
  void hbaseBulkLoad() throws Exception {
    run("stock", "hbase", input, "stock-hfiles");
    String log = run("accelerated", "hbase", input, "accelerated-hfiles");

    run("stock", "hbase-cells", "stock-hfiles", "stock");
    run("stock", "hbase-cells", "accelerated-hfiles", "accelerated");
    assertSameOutput();
    assertRustSorted(1, log);
    assertContains(log, FOUND + "org.apache.hadoop.hbase.io.ImmutableBytesWritable");
  }

  /** The jobs group, join, sample and order. */
  @Test
  @Tag("slow")
  void pigScript() throws Exception {
    String log = compare(4, out -> List.of("pig", input, out));

    assertContains(
        log,
        FOUND + "org.apache.pig.impl.io.NullableTuple",
        FOUND + "org.apache.pig.impl.io.NullableText");
  }

  /** The jobs join, group and order. */
  @Test
  @Tag("slow")
  void hiveOnMapReduce() throws Exception {
    String log = compare(3, out -> List.of("hive", input, out));

    assertContains(log, FOUND + "org.apache.hadoop.hive.ql.io.HiveKey");
  }

  /** Runs a program both ways, each into a folder of its own, and returns the accelerated log. */
  private String compare(int jobs, Function<Path, List<Object>> arguments) throws Exception {
    String stockLog = run("stock", arguments.apply(folder.resolve("stock")));
    String log = run("accelerated", arguments.apply(folder.resolve("accelerated")));
    assertFalse(stockLog.contains("Rust "), stockLog);
    assertSameOutput();
    assertRustSorted(jobs, log);
    return log;
  }

  private String run(String way, Object... arguments) throws Exception {
    return new Command(program(way, arguments)).in(folder).run().succeeded();
  }

  private static List<Object> program(String way, Object... arguments) {
    return List.of(
        "env",
        "HADOOP_JNI_PACKAGE=" + System.getProperty("test.package"),
        "HADOOP_CLASSPATH=" + PROGRAMS.resolve("small-tasks"),
        "HADOOP_CLIENT_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        PROGRAMS.resolve("run"),
        way,
        List.of(arguments));
  }

  /** The command's report compares NATIVE_SORT_TASKS and NATIVE_MERGE_TASKS with all tasks. */
  private static void assertRustSorted(int jobs, String log) {
    assertLinesMatch(
        Collections.nCopies(jobs, ALL_TASKS_OF_A_JOB),
        log.lines().filter(line -> line.startsWith("hadoop-jni: ")).toList(),
        log);
  }

  private void assertSameOutput() throws IOException {
    Map<Path, String> stock = filesIn(folder.resolve("stock"));
    Map<Path, String> accelerated = filesIn(folder.resolve("accelerated"));
    assertTrue(stock.values().stream().anyMatch(bytes -> bytes.length() > 100), "No output");
    assertEquals(stock.keySet(), accelerated.keySet());
    stock.forEach(
        (name, bytes) -> assertTrue(bytes.equals(accelerated.get(name)), name + " differs"));
  }

  private static Map<Path, String> filesIn(Path output) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(output)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String bytes = Files.readString(file, ISO_8859_1);
        if (file.toString().endsWith(".avro")) {
          // Each block ends with the file's random mark.
          bytes = bytes.replace(bytes.substring(bytes.length() - AVRO_SYNC_BYTES), "");
        }
        if (!file.toString().endsWith(".crc")) {
          files.put(output.relativize(file), bytes);
        }
      }
    }
    return files;
  }
}
