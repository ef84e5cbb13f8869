package org.jni.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The loopback cluster of scripts/cluster, started when it is first used. */
final class Cluster {
  private static final String NAME = "bench";

  /** Room for the application master and one task. */
  private static final String NODE_MEMORY = "yarn.nodemanager.resource.memory-mb=2560";

  private final Path root;
  private final Set<Path> uploaded = new HashSet<>();
  private boolean started;

  Cluster(Path root) {
    this.root = root;
  }

  /** The start of a command line that runs {@code hadoop} with this class path added. */
  List<String> hadoop(String classPath) throws IOException, InterruptedException {
    if (!started) {
      String owner = Long.toString(ProcessHandle.current().pid());
      script("start", "--owner", owner, "-D", NODE_MEMORY);
      started = true;
    }
    Path home = root.resolve("build/clusters").resolve(NAME).resolve("hadoop").toRealPath();
    return new ArrayList<>(
        List.of(
            "env",
            "HADOOP_CONF_DIR=" + home.resolve("etc/hadoop"),
            "HADOOP_CLASSPATH=" + classPath,
            home.resolve("bin/hadoop").toString()));
  }

  /** Copies a folder to HDFS, once, and returns its path there. */
  String upload(Path folder) throws IOException, InterruptedException {
    String path = "/input-" + Integer.toHexString(folder.hashCode());
    if (uploaded.add(folder)) {
      fs("-put", folder.toUri().toString(), path);
    }
    return path;
  }

  void fs(String... args) throws IOException, InterruptedException {
    List<String> command = hadoop("");
    command.add("fs");
    run(command, args);
  }

  void stop() throws IOException, InterruptedException {
    if (started) {
      script("stop");
    }
  }

  private void script(String action, String... args) throws IOException, InterruptedException {
    run(List.of(root.resolve("scripts/cluster").toString(), action, "--name", NAME), args);
  }

  private static void run(List<String> start, String... args)
      throws IOException, InterruptedException {
    List<String> command = Stream.concat(start.stream(), Stream.of(args)).toList();
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    if (builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed");
    }
  }
}
