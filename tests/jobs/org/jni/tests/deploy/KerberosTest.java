package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Jobs under Kerberos, with a TLS shuffle and encrypted spills. This JVM is not logged in, so it
 * reaches the cluster only through commands.
 */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class KerberosTest {
  private static final String TEXT = Words.text(1, 200_000);
  private static final List<String> SPILLING =
      YarnJob.options("mapreduce.job.reduces=2", "mapreduce.task.io.sort.mb=1");

  private static Cluster cluster;
  private static String secondHdfs;
  private static List<String> expected;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path shared) throws Exception {
    cluster = new Cluster("--secure");
    secondHdfs = cluster.configuration().get("second.fs.defaultFS");
    put(Files.writeString(shared.resolve("in"), TEXT), "/in");
    expected = Words.countedByJava(shared, 2, TEXT);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void aClientWithNoTicketIsRefused() {
    assertThrows(IOException.class, () -> cluster.upload("a"));
  }

  @Test
  void theShuffleShowsItsOwnCertificate() throws Exception {
    int port = cluster.configuration().getInt("mapreduce.shuffle.port", 0);
    try (SSLSocket socket =
        (SSLSocket) SSLSocketFactory.getDefault().createSocket("localhost", port)) {
      assertContains(assertThrows(SSLException.class, socket::startHandshake).getMessage(), "PKIX");
    }
  }

  @Test
  void aRustJob() throws Exception {
    String printed = assertCounts(expected, "wordcount");
    // Only encrypted spills make a task look for a cipher.
    assertContains(logs(printed), "crypto.OpensslCipher");
  }

  @Test
  void aSmallJobInUberMode() throws Exception {
    String output = cluster.newPath();
    String printed =
        launcher("run", "-D", "mapreduce.task.io.sort.mb=1", "wordcount", "/in", output);
    assertContains(logs(printed), "Uberizing job");
    Words.assertSameParts(Words.countedByJava(folder, 1, TEXT), parts(output));
  }

  @Test
  void aJobUnderPipes() throws Exception {
    assertCounts(expected, "--pipes", "wordcount");
  }

  @Test
  void aLibraryOnTheSecondNameNode() throws Exception {
    put(Artifacts.FIXTURES, secondHdfs + "/mine.so");
    String printed =
        assertCounts(expected, "-D", "rust.library=" + secondHdfs + "/mine.so", "wordcount");
    assertContains(logs(printed), "mine.so (from rust.library)");
  }

  @Test
  void anOpenedPathOnTheSecondNameNode() throws Exception {
    put(Files.writeString(folder.resolve("stop"), "1\n"), secondHdfs + "/stop");
    assertCounts(
        expected.stream().map(part -> part.replaceFirst("(?m)^1\t\\d+\n", "")).toList(),
        YarnJob.options("rust.library=" + Artifacts.FIXTURES, "test.path=" + secondHdfs + "/stop"),
        "stop-words");
  }

  @Test
  void aFunctionOfALibraryInHdfs() throws Exception {
    put(Artifacts.FIXTURES, "/libJNITest.so");
    String output = cluster.newPath();
    cluster
        .hadoop(
            "jar",
            Artifacts.thinJar(folder.resolve("job.jar")),
            "org.jni.jobs.DeployedJob",
            List.of("-libjars", Artifacts.WRAPPER, "-files", "hdfs:///libJNITest.so"),
            SPILLING,
            put(Files.writeString(folder.resolve("lines"), "stressed\n北京\nstressed\n"), "/lines"),
            output)
        .with("HADOOP_CLASSPATH", Artifacts.WRAPPER)
        .run()
        .succeeded();
    Words.assertSameParts(Words.countedByJava(folder, 2, "desserts 京北 desserts"), parts(output));
  }

  @Test
  void anAcceleratedJavaJob() throws Exception {
    String output = cluster.newPath();
    String printed =
        launcher(
            "accelerate",
            Artifacts.thinJar(folder.resolve("job.jar")),
            "org.jni.jobs.ConfiguredJob",
            SPILLING,
            YarnJob.options(
                "mapreduce.job.map.class=org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper",
                "mapreduce.job.reduce.class=org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer",
                "mapreduce.job.output.key.class=org.apache.hadoop.io.Text",
                "mapreduce.job.output.value.class=org.apache.hadoop.io.IntWritable"),
            "/in",
            output);
    assertContains(printed, "NATIVE_SORT_TASKS=1", "NATIVE_MERGE_TASKS=2");
    Words.assertSameParts(expected, parts(output));
  }

  private String assertCounts(List<String> parts, Object... job) throws Exception {
    String output = cluster.newPath();
    String printed = launcher("run", SPILLING, List.of(job), "/in", output);
    Words.assertSameParts(parts, parts(output));
    return printed;
  }

  private String launcher(Object... arguments) throws Exception {
    return new Command(Artifacts.LAUNCHER, List.of(arguments))
        .in(folder)
        .with("HADOOP_HOME", cluster.home())
        .with("HADOOP_CONF_DIR", cluster.confDir())
        .run()
        .succeeded();
  }

  private static String logs(String printed) throws IOException {
    return String.join("\n", cluster.logs(YarnJob.idIn(printed), "syslog"));
  }

  private static String put(Path file, String target) throws Exception {
    cluster.hadoop("fs", "-put", file, target).run().succeeded();
    return target;
  }

  private List<String> parts(String output) throws Exception {
    Path copy = Files.createDirectory(folder.resolve("copy"));
    cluster.hadoop("fs", "-get", output + "/part-*", copy).run().succeeded();
    List<String> parts = new ArrayList<>();
    try (Stream<Path> files = Files.list(copy)) {
      for (Path file : files.sorted().toList()) {
        parts.add(Files.readString(file));
      }
    }
    return parts;
  }
}
