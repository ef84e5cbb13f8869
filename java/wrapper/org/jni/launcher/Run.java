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
import org.jni.RustJob;

/** The {@code run} command: makes a Hadoop job of its arguments. */
final class Run {
  private Run() {}

  static int run(List<String> words) throws Exception {
    Arguments arguments = new Arguments(words);
    List<String> operands = arguments.operands;
    Arguments.require(operands.size() >= 3, "run [OPTION...] JOB IN... OUT");
    String name = operands.get(0);

    Configuration conf = arguments.conf;
    List<Path> inputs = JobPaths.inputs(operands.subList(1, operands.size() - 1), conf);
    Path output = JobPaths.output(operands.get(operands.size() - 1), conf);
    LibraryChoice.apply(conf);
    Defaults.set(conf, MRJobConfig.JOB_NAME, name);

    Job job = Job.getInstance(conf);
    RustJob.configure(job, name);
    addInputs(job, name, inputs);
    FileOutputFormat.setOutputPath(job, output);
    return JobRun.run(job, output);
  }

  private static void addInputs(Job job, String name, List<Path> paths) throws IOException {
    List<String> inputs = Exports.load(job.getConfiguration()).job(name).inputs();
    if (inputs.contains("")) {
      for (Path path : paths) {
        FileInputFormat.addInputPath(job, path);
      }
      return;
    }
    Arguments.require(
        paths.size() == inputs.size(),
        "run [OPTION...] " + name + " <" + String.join("> <", inputs) + "> OUT");
    for (int i = 0; i < inputs.size(); i++) {
      RustJob.addInput(job, inputs.get(i), paths.get(i));
    }
  }
}
