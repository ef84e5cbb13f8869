package org.jni.launcher;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jni.RustJob;
import org.jni.internal.bridge.JobInfo;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.job.Settings;

/** The {@code run} command: makes a Hadoop job of its arguments. */
final class RunCommand {
  private RunCommand() {}

  static int run(List<String> words) throws Exception {
    boolean overPipes = words.removeIf("--pipes"::equals);
    Arguments arguments = new Arguments(words);
    List<String> operands = arguments.operands;
    Arguments.require(operands.size() >= 3, "run [OPTION...] JOB IN... OUT");
    String name = operands.get(0);

    Configuration conf = arguments.conf;
    String outputName = operands.get(operands.size() - 1);
    if (Supervisor.DEATH != null) {
      int status = Console.fail(name + " failed: " + Reason.ofExit(Supervisor.DEATH));
      LocalRunner.cleanUpAfterDeath(conf, JobPaths.qualify(outputName, conf));
      return status;
    }
    // Hadoop's default is to fail in the task when an input folder holds a folder.
    Settings.setDefault(conf, FileInputFormat.INPUT_DIR_RECURSIVE, true);
    List<Path> inputs = JobPaths.inputs(operands.subList(1, operands.size() - 1), conf);
    Path output = JobPaths.output(outputName, conf);
    Settings.setDefault(conf, MRJobConfig.JOB_NAME, name);

    Job job = overPipes ? PipesRun.job(conf, name, inputs) : job(conf, name, inputs);
    FileOutputFormat.setOutputPath(job, output);
    return JobRun.run(job, JobPaths.size(inputs, conf), output);
  }

  private static Job job(Configuration conf, String name, List<Path> paths)
      throws IOException, InterruptedException {
    LibraryChoice.apply(conf);
    Job job = Job.getInstance(conf);
    RustJob.configure(job, name);
    JobInfo rust = Libraries.load(job.getConfiguration()).description.job(name);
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
        "run [OPTION...] " + rust.name + " <" + String.join("> <", inputs) + "> OUT");
  }
}
