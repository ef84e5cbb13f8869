package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One way to get a job's jar and library to its tasks, checked with {@code DeployedJob}.
 *
 * @param origin where each task must say that its library came from
 */
record Deployment(Cluster cluster, Path jar, List<?> options, String origin) {
  enum Mode {
    CONTAINERS("-D", "mapreduce.job.ubertask.enable=false"),
    UBER("-D", "mapreduce.job.ubertask.enable=true"),
    JOB_CLASS_LOADER(
        "-D", "mapreduce.job.classloader=true", "-D", "mapreduce.job.ubertask.enable=false"),
    LOCAL("-jt", "local", "-fs", "file:///");

    private final List<String> options;

    Mode(String... options) {
      this.options = List.of(options);
    }
  }

  private static final String INPUT = "stressed\n北京\nstressed\n";
  private static final String OUTPUT = "desserts\t2\n京北\t1\n";

  static Deployment installed(Cluster cluster, Path folder) throws Exception {
    Path jar = Artifacts.thinJar(folder.resolve("job.jar"));
    return new Deployment(cluster, jar, List.of(), "lib/native/libJNITest.so (from java.library");
  }

  static Deployment shipped(Cluster cluster, Path folder) throws Exception {
    Path library = Artifacts.libraryIn(folder.resolve("own"), Artifacts.FIXTURES);
    List<?> options = List.of("-files", library, "-libjars", Artifacts.WRAPPER);
    return new Deployment(
        cluster, Artifacts.thinJar(folder.resolve("job.jar")), options, "(from -files)");
  }

  static Deployment oneJar(Cluster cluster, Path folder) throws Exception {
    Path jar = Artifacts.fatJar(folder.resolve("job.jar"), Artifacts.LIBRARY);
    return new Deployment(cluster, jar, List.of(), "(from the job's jar)");
  }

  /** Runs the job from the jar's folder, and checks its output and what its two tasks logged. */
  void assertRuns(Mode mode) throws Exception {
    String log = mode == Mode.LOCAL ? runLocally() : runOnYarn(mode);
    List<String> loads = log.lines().filter(line -> line.contains("Rust library of")).toList();
    assertEquals(2, loads.size(), log);
    for (String load : loads) {
      assertContains(load, origin, Files.size(Artifacts.FIXTURES) + " bytes, CRC-32 ");
    }
  }

  private String runLocally() throws Exception {
    Path folder = Files.createTempDirectory(jar.getParent(), "local");
    Path input = Files.writeString(folder.resolve("in"), INPUT);
    String log = command(Mode.LOCAL, input, folder.resolve("out")).run().succeeded();
    assertEquals(OUTPUT, Files.readString(folder.resolve("out/part-r-00000")));
    return log;
  }

  private String runOnYarn(Mode mode) throws Exception {
    String output = cluster.newPath();
    String client = command(mode, cluster.upload(INPUT), output).run().succeeded();
    assertContains(client, "running in uber mode : " + (mode == Mode.UBER));
    assertEquals(List.of(OUTPUT), cluster.parts(output));
    return String.join("\n", cluster.logs(YarnJob.idIn(client), "syslog"));
  }

  Command command(Mode mode, Object input, Object output) {
    return cluster
        .hadoop("jar", jar, "org.jni.jobs.DeployedJob", mode.options, options, input, output)
        // Hadoop gives -libjars to the tasks, but not to the driver's own classes.
        .with("HADOOP_CLASSPATH", options.contains("-libjars") ? Artifacts.WRAPPER : "")
        .in(jar.getParent());
  }
}
