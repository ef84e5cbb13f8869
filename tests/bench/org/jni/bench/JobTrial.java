package org.jni.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A whole job in local mode in a fresh JVM, timed from outside. */
record JobTrial(Contender contender, List<Input> inputs, List<String> jvmFlags) implements Trial {
  JobTrial(Contender contender, Input... inputs) {
    this(contender, List.of(inputs), List.of("-Xmx1g"));
  }

  /** With the whole heap resident from the start, peaks differ only by memory outside the heap. */
  JobTrial withResidentHeap() {
    return new JobTrial(contender, inputs, List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"));
  }

  @Override
  public Outcome run(Workspace workspace) throws IOException, InterruptedException {
    Path scratch = workspace.emptyScratch();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(driver(workspace, contender.with("hadoop.tmp.dir=" + scratch.resolve("tmp"))));
    long inputBytes = 0;
    for (Input input : inputs) {
      Path folder = workspace.inputs().folder(input);
      inputBytes += Inputs.warm(folder);
      command.add(folder.toString());
    }
    Path output = scratch.resolve("output");
    command.add(output.toString());

    TimedProcess process = TimedProcess.run(command, scratch);
    contender.checkRoutes(process.printed());
    // A job with two inputs is a join. Its lines follow the order of a key's values, which is open.
    String digest = OutputDigest.of(output, inputs.size() > 1);
    Sample sample =
        new Sample(process.seconds(), process.cpuSeconds(), process.peakBytes(), inputBytes);
    return new Outcome(sample, digest);
  }

  private static List<String> driver(Workspace workspace, Contender contender) {
    List<String> words = new ArrayList<>(List.of(RunJob.class.getName()));
    String library = "rust.library=" + workspace.library(contender.library());
    String executable = RunJob.EXECUTABLE + "=" + workspace.pipesExecutable(contender.library());
    words.addAll(contender.with(library, executable).options());
    words.addAll(List.of(contender.kind().name(), contender.job()));
    return words;
  }

  @Override
  public String toString() {
    return contender + " on " + inputs;
  }
}
