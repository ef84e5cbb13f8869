package org.jni.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** A whole job in a fresh JVM, timed from outside. */
record JobTrial(Contender contender, List<Input> inputs, Place place) implements Trial {
  enum Place {
    LOCAL,
    /** With the whole heap resident from the start, peak memory differs only by native memory. */
    LOCAL_WITH_RESIDENT_HEAP,
    YARN
  }

  private static final List<String> SHARED_SETTINGS =
      List.of(
          "mapreduce.input.fileinputformat.split.minsize=" + (128 << 20),
          "mapreduce.local.map.tasks.maximum=1",
          "mapreduce.local.reduce.tasks.maximum=1",
          "mapreduce.job.reduces=1",
          "mapreduce.client.completion.pollinterval=10",
          "mapreduce.client.progressmonitor.pollinterval=10");

  JobTrial in(Place other) {
    return new JobTrial(contender, inputs, other);
  }

  @Override
  public Outcome run(Workspace workspace) throws IOException, InterruptedException {
    Path scratch = workspace.scratch();
    FileUtil.fullyDelete(scratch.toFile());
    Files.createDirectories(scratch);
    List<String> command = command(workspace);
    long inputBytes = 0;
    for (Input input : inputs) {
      Path folder = workspace.inputs().folder(input);
      inputBytes += Inputs.warm(folder);
      command.add(folder.toString());
    }
    Path output = scratch.resolve("output");
    command.add(output.toString());

    TimedProcess process = TimedProcess.run(command, scratch);
    checkRoutes(process.printed());
    // A job with two inputs is a join, whose lines follow the order of a key's values, which is
    // open.
    String digest = OutputDigest.of(output, inputs.size() > 1);
    FileUtil.fullyDelete(scratch.toFile());
    return new Outcome(
        new Sample(process.seconds(), process.cpuSeconds(), process.peakBytes(), inputBytes),
        digest);
  }

  private List<String> command(Workspace workspace) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx1g");
    if (place == Place.LOCAL_WITH_RESIDENT_HEAP) {
      command.addAll(List.of("-Xms1g", "-XX:+AlwaysPreTouch"));
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add(RunJob.class.getName());
    List<String> settings = new ArrayList<>(SHARED_SETTINGS);
    settings.add("hadoop.tmp.dir=" + workspace.scratch().resolve("tmp"));
    settings.add("rust.library=" + workspace.library(contender.library()));
    settings.addAll(contender.settings());
    settings.forEach(setting -> command.addAll(List.of("-D", setting)));
    command.addAll(List.of(contender.kind().name(), contender.job()));
    return command;
  }

  /** A route that stands aside says so only in the log, and would be timed under a false name. */
  private void checkRoutes(List<String> counters) throws IOException {
    for (String route : contender.routes()) {
      if (counters.stream().noneMatch(counter -> counter.matches(route + "=[1-9]\\d*"))) {
        throw new IOException("no task counted " + route);
      }
    }
  }

  @Override
  public String toString() {
    Input first = inputs.get(0);
    String size = first.multiple() == 0 ? "1 KB" : "x" + first.multiple();
    return contender + " on " + first.shape() + " " + size + (place == Place.YARN ? ", YARN" : "");
  }
}
