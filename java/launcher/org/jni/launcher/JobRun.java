package org.jni.launcher;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jni.internal.job.Settings;

/** Submits a job, follows it to its end, and reports. */
final class JobRun {
  private JobRun() {}

  /** What differs between a job in this JVM and one on a cluster. */
  interface Runner extends AutoCloseable {
    void submit() throws IOException, InterruptedException, ClassNotFoundException;

    /** Waits a moment, and tells whether the job has ended. */
    boolean awaitEnd() throws IOException, InterruptedException;

    String failure() throws IOException, InterruptedException;

    @Override
    void close();
  }

  /** Returns the exit status. The output must not exist yet. */
  static int run(Job job, long inputBytes, Path output)
      throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = job.getConfiguration();
    // Version 2 leaves the part files of a failed job in the output.
    Settings.setDefault(conf, FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    long start = System.nanoTime();
    try (Runner runner =
        Settings.isLocal(conf) ? new LocalRunner(job, output) : new ClusterRunner(job)) {
      runner.submit();
      try (ProgressBar bar = new ProgressBar(job)) {
        do {
          bar.update();
        } while (!runner.awaitEnd());
      }
      if (!job.isSuccessful()) {
        int status = Console.fail(job.getJobName() + " failed: " + runner.failure());
        JobPaths.removeIfEmpty(output, conf);
        return status;
      }
      Summary.print(job, inputBytes, (System.nanoTime() - start) / 1e9, output);
      return 0;
    }
  }
}
