package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.pipes.Submitter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jni.internal.bridge.JobInfo;
import org.jni.internal.job.Settings;
import org.jni.internal.pipes.PipesSetup;

/** {@code run --pipes}: the job runs in a child process of each task. */
final class PipesRun {
  private PipesRun() {}

  static Job job(Configuration conf, String name, List<Path> inputs)
      throws IOException, InterruptedException {
    Job job = Job.getInstance(conf);
    JobInfo rust = PipesSetup.configure(job, executable(conf), name);
    RunCommand.checkInputs(rust, inputs);
    for (Path input : inputs) {
      FileInputFormat.addInputPath(job, input);
    }
    return job;
  }

  /** The one that the user names, else the current folder's crate, else the package's. */
  private static File executable(Configuration conf) throws IOException, InterruptedException {
    String named = conf.get(Submitter.EXECUTABLE);
    Crate crate = named == null ? Crate.find() : null;
    if (crate != null) {
      return crate.buildPipesExecutable(!Settings.isLocal(conf));
    }
    File executable = named == null ? Installation.pipesExecutable() : new File(named);
    if (!executable.isFile() || !executable.canExecute()) {
      throw new IOException(
          executable + " is no executable file; name a local one with -D " + Submitter.EXECUTABLE);
    }
    return executable;
  }
}
