package org.jni.tests.pipes;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jni.tests.deploy.Cluster;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** On YARN: Hadoop's own {@code pipes} command with nothing of ours on the class path, and ours. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class ClusterTest {
  static final Path LAUNCHER = Path.of(System.getProperty("test.package"), "bin/hadoop-jni");
  static final Path FIXTURES =
      Path.of(System.getProperty("test.library.fixtures")).resolveSibling("fixtures-pipes");

  private static final List<String> JAVA_READER =
      List.of("-D", "hadoop.pipes.java.recordreader=true");
  private static final List<String> JAVA_WRITER =
      List.of("-D", "hadoop.pipes.java.recordwriter=true");
  private static final List<String> ONE_ATTEMPT = List.of("-D", "mapreduce.map.maxattempts=1");
  private static final String TEXT = "to be or\nnot to be, Größe 😀\n".repeat(1000);

  @TempDir Path folder;

  @Test
  void theClassicCommand() throws Exception {
    assertCountsWords(Cluster.shared());
  }

  @Test
  void theClassicCommandWithSha512() throws Exception {
    String algorithm = "hadoop.security.secret-manager.key-generator.algorithm=HmacSHA512";
    try (Cluster cluster = new Cluster("-D", algorithm)) {
      assertCountsWords(cluster);
    }
  }

  @Test
  void theOldestHadoopOnYarnAndLocally() throws Exception {
    try (Cluster cluster = new Cluster("--hadoop", "3.3.6")) {
      assertCountsWords(cluster);
      String output = cluster.newPath();
      launcher(cluster, "-jt", "local", "wordcount", cluster.upload(TEXT), output).succeeded();
      assertEquals(wordCounts(1), cluster.parts(output));
    }
  }

  @Test
  void theClassicCommandWithANullKeyAndNoReducer() throws Exception {
    Cluster cluster = Cluster.shared();
    String output = cluster.newPath();
    pipes(
            cluster,
            List.of(JAVA_READER, JAVA_WRITER, "-D", "rust.pipes.job=values"),
            List.of("-D", "mapreduce.output.textoutputformat.separator=${env.NONE:-}"),
            List.of("-reduces", 0, "-input", cluster.upload(TEXT), "-output", output),
            List.of("-program", upload(cluster, FIXTURES, "program")))
        .succeeded();
    // The old API makes two splits.
    assertEquals(TEXT, String.join("", cluster.parts(output)));
  }

  @Test
  void theClassicCommandSortsStructKeys() throws Exception {
    Cluster cluster = Cluster.shared();
    String output = cluster.newPath();
    pipes(
            cluster,
            List.of(JAVA_READER, JAVA_WRITER),
            List.of("-input", cluster.upload("b 1\naa 1\nb -1\nb -2"), "-output", output),
            List.of("-program", upload(cluster, FIXTURES, "count-entries")))
        .succeeded();
    assertEquals(List.of("aa 1\t1\nb -2\t1\nb -1\t1\nb 1\t1\n"), cluster.parts(output));
  }

  @Test
  void theLauncherKeepsTheUsersNumberOfMaps() throws Exception {
    Cluster cluster = Cluster.shared();
    String output = cluster.newPath();
    launcher(
            cluster,
            List.of("-D", "mapreduce.pipes.executable=" + FIXTURES, "-D", "mapreduce.job.maps=2"),
            List.of("values", cluster.upload(TEXT), output))
        .succeeded();
    assertEquals(2, cluster.parts(output).size());
  }

  @Test
  void withoutTheJavaWriterTheLogNamesTheSetting() throws Exception {
    Cluster cluster = Cluster.shared();
    String printed =
        pipes(
                cluster,
                List.of(JAVA_READER, ONE_ATTEMPT),
                List.of("-input", cluster.upload("a"), "-output", cluster.newPath()),
                List.of("-program", upload(cluster, ChildProcessTest.STOCK, "wordcount")))
            .failed();
    Matcher job = Pattern.compile("job_\\d+_\\d+").matcher(printed);
    assertTrue(job.find(), printed);
    assertContains(
        String.join("", cluster.logs(job.group(), "stderr")), "hadoop.pipes.java.recordwriter");
  }

  @Test
  void theLauncherUploadsTheExecutableBesideASideFile() throws Exception {
    Cluster cluster = Cluster.shared();
    String output = cluster.newPath();
    Path stopWords = Files.writeString(folder.resolve("stop.txt"), "or\nnot\n");
    launcher(
            cluster,
            List.of("-D", "mapreduce.pipes.executable=" + FIXTURES),
            List.of("-files", stopWords, "-D", "test.side.file=stop.txt"),
            List.of("stop-words", cluster.upload("to be or not to be"), output))
        .succeeded();
    assertEquals(List.of("be\t2\nto\t2\n"), cluster.parts(output));
  }

  @Test
  void aPanicReachesTheTasksDiagnostics() throws Exception {
    Cluster cluster = Cluster.shared();
    String printed =
        launcher(
                cluster,
                List.of("-D", "mapreduce.pipes.executable=" + FIXTURES, ONE_ATTEMPT),
                List.of("-D", "test.stage=mapper record", "-D", "test.panics=true"),
                List.of("faulty", cluster.upload("last"), cluster.newPath()))
            .failed();
    assertContains(printed, "panic: fault in mapper record", "faults.rs:");
  }

  private static void assertCountsWords(Cluster cluster) throws Exception {
    String output = cluster.newPath();
    pipes(
            cluster,
            List.of(JAVA_READER, JAVA_WRITER),
            List.of("-input", cluster.upload(TEXT), "-output", output, "-reduces", 2),
            List.of("-program", upload(cluster, ChildProcessTest.STOCK, "wordcount")))
        .succeeded();
    assertEquals(wordCounts(2), cluster.parts(output));
  }

  /** The part files of Java's word count. */
  private static List<String> wordCounts(int reducers) {
    Map<Text, Long> counts = new TreeMap<>();
    for (StringTokenizer words = new StringTokenizer(TEXT); words.hasMoreTokens(); ) {
      counts.merge(new Text(words.nextToken()), 1L, Long::sum);
    }
    List<String> parts = new ArrayList<>(Collections.nCopies(reducers, ""));
    counts.forEach(
        (word, count) -> {
          int part = new HashPartitioner<Text, Long>().getPartition(word, count, reducers);
          parts.set(part, parts.get(part) + word + "\t" + count + "\n");
        });
    return parts;
  }

  private static String upload(Cluster cluster, Path executable, String name) throws IOException {
    String uri = cluster.newPath() + "/" + name;
    cluster
        .hdfs()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(executable.toUri()), new org.apache.hadoop.fs.Path(uri));
    return uri;
  }

  private static Command.Result pipes(Cluster cluster, Object... arguments) throws Exception {
    return cluster.hadoop("pipes", List.of(arguments)).run();
  }

  private Command.Result launcher(Cluster cluster, Object... arguments) throws Exception {
    return new Command(LAUNCHER, "run", "--pipes", List.of(arguments))
        .in(folder)
        .with("HADOOP_HOME", cluster.home())
        .with("HADOOP_CONF_DIR", cluster.confDir())
        .run();
  }
}
