package org.jni.tests.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;

/** A cluster of scripts/cluster. It needs Linux. Nothing is installed on it but Hadoop. */
public final class Cluster implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("test.root"));

  /** Tasks this small end before the optimizing compiler could pay for itself. */
  private static final String QUICK_JVM =
      "-Djava.net.preferIPv4Stack=true -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static Cluster shared;

  private final String name = "test-" + UUID.randomUUID();
  private final Path folder;

  /** Starts a cluster with these options of {@code scripts/cluster start}. */
  public Cluster(Object... options) throws IOException, InterruptedException {
    script(
            "start",
            List.of("--no-build", "--owner", ProcessHandle.current().pid()),
            List.of("-D", "mapreduce.admin.map.child.java.opts=" + QUICK_JVM),
            List.of("-D", "mapreduce.admin.reduce.child.java.opts=" + QUICK_JVM),
            List.of(options))
        .succeeded();
    folder = ROOT.resolve("build/clusters").resolve(name).toRealPath();
  }

  /** The default cluster, started on first use and stopped with this JVM. Do not close it. */
  public static synchronized Cluster shared() throws IOException, InterruptedException {
    if (shared == null) {
      shared = new Cluster();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** HADOOP_HOME. */
  public Path home() {
    return folder.resolve("hadoop");
  }

  /** Kills a node other than the first, with its containers, as a power cut would. */
  void killNode(int number) throws IOException {
    long pid = Long.parseLong(Files.readString(folder.resolve("node-" + number + ".pid")).trim());
    ProcessHandle node = ProcessHandle.of(pid).orElseThrow();
    List<ProcessHandle> containers = node.descendants().toList();
    node.destroyForcibly();
    containers.forEach(ProcessHandle::destroyForcibly);
  }

  /** The names of the files and folders that a node other than the first has for its jobs. */
  List<String> filesOfNode(int number) throws IOException {
    List<String> names = new ArrayList<>();
    Path applications =
        Path.of("node-" + number, "usercache", System.getProperty("user.name"), "appcache");
    try (Stream<Path> all = Files.list(folder.resolve(applications))) {
      for (Path application : all.toList()) {
        names.addAll(List.of(application.toFile().list()));
      }
    }
    return names;
  }

  /** HADOOP_CONF_DIR. */
  public Path confDir() {
    return home().resolve("etc/hadoop");
  }

  /** The cluster's {@code hadoop} command, ready to run. */
  public Command hadoop(Object... arguments) {
    return new Command(home().resolve("bin/hadoop"), List.of(arguments))
        .with("HADOOP_CLIENT_OPTS", QUICK_JVM);
  }

  /** Settings with which this JVM reaches HDFS and submits to YARN. */
  public Configuration configuration() {
    Configuration conf = new JobConf();
    for (String site : List.of("core", "hdfs", "yarn", "mapred")) {
      conf.addResource(new org.apache.hadoop.fs.Path(confDir().toUri() + site + "-site.xml"));
    }
    return conf;
  }

  /** The URI of a path in HDFS that does not exist yet. */
  public String newPath() {
    return configuration().get("fs.defaultFS") + "/tests/" + UUID.randomUUID();
  }

  /** Writes each text as a file of a new folder in HDFS, and returns the folder's URI. */
  public String upload(String... texts) throws IOException {
    String input = newPath();
    for (int i = 0; i < texts.length; i++) {
      try (OutputStream out = hdfs().create(new org.apache.hadoop.fs.Path(input, "in-" + i))) {
        out.write(texts[i].getBytes(UTF_8));
      }
    }
    return input;
  }

  /** The text of each part file of an output folder in HDFS, in order. */
  public List<String> parts(String output) throws IOException {
    List<String> parts = new ArrayList<>();
    for (FileStatus part : hdfs().globStatus(new org.apache.hadoop.fs.Path(output, "part-*"))) {
      try (InputStream in = hdfs().open(part.getPath())) {
        parts.add(new String(in.readAllBytes(), UTF_8));
      }
    }
    return parts;
  }

  /** The log files, whose names start so, of every container of the job with this id. */
  public List<String> logs(Object jobId, String fileName) throws IOException {
    String application = jobId.toString().replace("job_", "application_");
    List<String> logs = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder.resolve("logs/containers").resolve(application))) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().startsWith(fileName)) {
          logs.add(new String(Files.readAllBytes(file), UTF_8));
        }
      }
    }
    return logs;
  }

  public FileSystem hdfs() throws IOException {
    return FileSystem.get(configuration());
  }

  /** Runs scripts/cluster on this cluster. */
  Command.Result script(String action, Object... options) throws IOException, InterruptedException {
    return new Command(ROOT.resolve("scripts/cluster"), action, "--name", name, List.of(options))
        .run();
  }

  @Override
  public void close() {
    try {
      script("stop").succeeded();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The cluster did not stop", e);
    }
  }
}
