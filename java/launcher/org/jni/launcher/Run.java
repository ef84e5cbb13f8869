package org.jni.launcher;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jni.Exports;
import org.jni.JobInfo;
import org.jni.RustJob;

/** The {@code run} command: makes a Hadoop job of its arguments. */
final class Run {
  private Run() {}

  static int run(List<String> words) throws Exception {
    boolean overPipes = words.removeIf("--pipes"::equals);
    Arguments arguments = new Arguments(words);
    List<String> operands = arguments.operands;
    Arguments.require(operands.size() >= 3, "run [OPTION...] JOB IN... OUT");
    String name = operands.get(0);

    Configuration conf = arguments.conf;
    List<Path> inputs = JobPaths.inputs(operands.subList(1, operands.size() - 1), conf);
    Path output = JobPaths.output(operands.get(operands.size() - 1), conf);
    Defaults.set(conf, MRJobConfig.JOB_NAME, name);

    Job job = overPipes ? PipesRun.job(conf, name, inputs) : job(conf, name, inputs);
    FileOutputFormat.setOutputPath(job, output);
    return JobRun.run(job, output);
  }

  private static Job job(Configuration conf, String name, List<Path> paths)
      throws IOException, InterruptedException {
    LibraryChoice.apply(conf);
    Job job = Job.getInstance(conf);
    RustJob.configure(job, name);
    JobInfo rust = Exports.load(job.getConfiguration()).job(name);
    checkInputs(rust, paths);
    for (int i = 0; i < paths.size(); i++) {
      if (rust.inputs().contains("")) {
        FileInputFormat.addInputPath(job, paths.get(i));
      } else {
        RustJob.addInput(job, rust.inputs().get(i), paths.get(i));
      }
    }
    return job;
  }

  /** A job with named inputs takes one path for each. */
  static void checkInputs(JobInfo rust, List<Path> paths) {
    List<String> inputs = rust.inputs();
    Arguments.require(
        inputs.contains("") || paths.size() == inputs.size(),
        "run [OPTION...] " + rust.name() + " <" + String.join("> <", inputs) + "> OUT");
  }
}
