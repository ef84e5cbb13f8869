package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.jni.tests.deploy.Cluster;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccelerateCommandTest {
  private static final String DRIVER = "org.jni.jobs.TwoJobs";
  private static final String SORTED = "to\t2\nor\t1\nnot\t1\nbe\t2\n";
  private static final Path WRAPPER = PACKAGE.resolve("lib/hadoop-jni.jar");
  private static final String SORT_AND_MERGE =
      "Rust sorted in 1 of 1 map tasks, merged in 1 of 1 reduce tasks";
  private static final String LINES = ". Tasks with lines in blocks: 1 read, 1 wrote";

  @TempDir Path folder;
  private Path jar;
  private Path in;
  private Path out;

  @BeforeEach
  void makeJarAndInput() throws IOException {
    jar = folder.resolve("a driver.jar");
    String classes = System.getProperty("test.clusterJobs");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes, ".");
    in = write(folder.resolve("in.txt"), TEXT);
    out = folder.resolve("out");
  }

  @Test
  void theArgumentsOutputLogAndExitStatusAreTheDrivers() throws Exception {
    List<String> rest = List.of("--help", "--verbose", "-Da=b", "accelerate", "two words");
    List<String> onlyStderr = List.of("sh", "-c", "exec \"$@\" >stdout", "sh");

    Command.Result result =
        new Command(onlyStderr, LAUNCHER, "accelerate", jar, DRIVER, in, out, 7, rest)
            .in(folder)
            .run();

    assertEquals(7, result.exitCode(), result.output());
    assertEquals("Arguments: " + rest + "\n", Files.readString(folder.resolve("stdout")));
    assertContains(result.output(), "INFO jobs.TwoJobs: The driver starts");
    assertEquals(SORTED, Files.readString(out.resolve("sorted/part-00000")));
    assertEndsWithReport(result.output(), SORT_AND_MERGE + LINES, SORT_AND_MERGE);
  }

  @Test
  void hadoopJarStartsItTooAndTheDriversExceptionIsLeftAlone() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin/java");
    String classPath = PACKAGE.resolve("lib/hadoop/*") + ":" + PACKAGE.resolve("share/log");
    List<Object> hadoopJar = List.of(java, "-cp", classPath, "org.apache.hadoop.util.RunJar");

    Command.Result result =
        new Command(hadoopJar, WRAPPER, "accelerate", jar, DRIVER, in, out, "throw").run();

    assertEquals(1, result.exitCode(), result.output());
    assertContains(
        result.output(),
        "Exception in thread \"main\" java.lang.IllegalStateException: The driver gives up");
    assertEndsWithReport(result.output(), SORT_AND_MERGE + LINES, SORT_AND_MERGE);
  }

  @Test
  void settingsReachEveryJobAndTheReportSaysWhereRustDidNothing() throws Exception {
    List<String> options =
        List.of(
            "-D", "map.sort.class=org.apache.hadoop.util.HeapSort", "-Dmapreduce.job.reduces=2");

    String output =
        launcher("accelerate", options, jar, DRIVER, in, out, "return").run().succeeded();

    String why = ". For the reason, look for \"leaves this task\" in the log above";
    assertContains(
        output, "leaves this task to Hadoop's buffer: the job has its own map.sort.class");
    assertEquals(
        2,
        Launchers.namesIn(out.resolve("sorted")).stream()
            .filter(name -> name.startsWith("part-"))
            .count());
    assertEndsWithReport(
        output,
        "Rust sorted and merged nothing. Tasks with lines in blocks: 1 read, 0 wrote" + why,
        "Rust sorted and merged nothing" + why);
  }

  @Test
  void anInstalledLibraryThatDoesNotLoadGivesWayToThePackages() throws Exception {
    write(folder.resolve("libJNITest.so"), "not a library");
    List<String> installed = List.of("env", "LD_LIBRARY_PATH=" + folder);

    String output =
        new Command(installed, LAUNCHER, "accelerate", jar, DRIVER, in, out, "return")
            .run()
            .succeeded();

    assertContains(output, "The installed library is passed over");
    assertEndsWithReport(output, SORT_AND_MERGE + LINES, SORT_AND_MERGE);
  }

  @Test
  void aFailedJobIsReportedAsSuch() throws Exception {
    String option = "-Dmapreduce.task.io.sort.factor=many";

    String output = launcher("accelerate", option, jar, DRIVER, in, out, 0).run().failed();

    assertContains(output, "(count): it did not succeed");
  }

  @Test
  void mistakesAreExplainedInOneLine() throws Exception {
    assertRefused("usage: hadoop-jni accelerate [-D KEY=VALUE]... JAR [CLASS] ARG...");
    assertRefused("jar none.jar does not exist", "none.jar");
    assertRefused(in + " is no jar", in);
    assertRefused(jar + " names no main class", jar);
    assertRefused(jar + " has no class Missing", jar, "Missing");
    assertRefused("only -D may come before the jar", "-files", in, jar, DRIVER);
    assertRefused("did you mean rust.library?", "-Drust.libary=x", jar, DRIVER);
  }

  @Test
  @Tag("slow")
  void onYarnItShipsWhatBothJobsNeed() throws Exception {
    Cluster cluster = Cluster.shared();
    String result = cluster.newPath();
    List<Object> driver = List.of(jar, DRIVER, cluster.upload(TEXT), result, 0);

    String output =
        cluster
            .hadoop("jar", WRAPPER, "accelerate", "-Drust.memory.reserve.mb=100", driver)
            .run()
            .succeeded();

    assertEquals(List.of(SORTED), cluster.parts(result + "/sorted"));
    assertEndsWithReport(output, SORT_AND_MERGE + LINES, SORT_AND_MERGE);
    String secondJob = output.replaceAll("(?s).*hadoop-jni: (job_\\S+) \\(sort\\).*", "$1");
    assertContains(cluster.logs(secondJob, "launch_container").toString(), "reserve.mb=100 -Xmx");
    assertContains(cluster.logs(secondJob, "syslog").toString(), "Rust found the order of");
  }

  private static void assertEndsWithReport(String output, String count, String sort) {
    assertLinesMatch(
        List.of(
            ">> the driver's log >>",
            "hadoop-jni: job_\\S+ \\(count\\): " + Pattern.quote(count),
            "hadoop-jni: job_\\S+ \\(sort\\): " + Pattern.quote(sort)),
        output.lines().toList(),
        output);
  }

  private void assertRefused(String reason, Object... arguments) throws Exception {
    String output = launcher("accelerate", List.of(arguments)).in(folder).run().failed();
    assertContains(output, reason);
    assertEquals(1, output.lines().count(), output);
  }
}
