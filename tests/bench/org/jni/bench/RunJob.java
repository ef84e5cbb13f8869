package org.jni.bench;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.jni.RustJob;
import org.jni.bench.peers.Peer;
import org.jni.internal.bridge.Libraries;
import org.jni.pipes.PipesJob;

/**
 * The driver of timed jobs: {@code RunJob [generic options] KIND NAME IN... OUT}. It prints the
 * job's counters, one {@code NAME=value} a line.
 */
public final class RunJob {
  static final String EXECUTABLE = "bench.pipes.executable";

  private RunJob() {}

  public static void main(String[] commandLine) throws Exception {
    Configuration conf = new Configuration();
    String[] args = new GenericOptionsParser(conf, commandLine).getRemainingArgs();
    Job job = Job.getInstance(conf, args[0] + " " + args[1]);
    job.setJarByClass(RunJob.class);
    List<Path> paths = Arrays.stream(args).skip(2).map(Path::new).toList();
    configure(job, args[0], args[1], paths);
    boolean succeeded = job.waitForCompletion(false);
    for (CounterGroup group : job.getCounters()) {
      for (Counter counter : group) {
        System.out.println(counter.getName() + "=" + counter.getValue());
      }
    }
    System.exit(succeeded ? 0 : 1);
  }

  /**
   * Makes a job run a JAVA or ACCELERATED peer, or a RUST or PIPES job. The last path is the
   * output.
   */
  public static void configure(Job job, String kind, String name, List<Path> paths)
      throws IOException {
    List<Path> inputs = paths.subList(0, paths.size() - 1);
    FileOutputFormat.setOutputPath(job, paths.get(inputs.size()));
    FileInputFormat.setInputPaths(job, inputs.toArray(Path[]::new));
    switch (Contender.Kind.valueOf(kind)) {
      case JAVA -> Peer.valueOf(name).configure(job);
      case ACCELERATED -> {
        Peer.valueOf(name).configure(job);
        RustJob.accelerate(job);
      }
      case RUST -> configureRust(job, name, inputs);
      case PIPES -> PipesJob.configure(job, new File(job.getConfiguration().get(EXECUTABLE)), name);
    }
  }

  private static void configureRust(Job job, String name, List<Path> inputs) throws IOException {
    RustJob.configure(job, name);
    if (inputs.size() > 1) {
      List<String> names = Libraries.load(job.getConfiguration()).description.job(name).inputs();
      for (int i = 0; i < inputs.size(); i++) {
        RustJob.addInput(job, names.get(i), inputs.get(i));
      }
    }
  }
}
