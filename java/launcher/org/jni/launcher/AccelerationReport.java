package org.jni.launcher;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jni.internal.job.Acceleration;

/** Says what Rust did in each of a driver's jobs, however the driver ends. */
final class AccelerationReport implements Acceleration.Listener {
  private static final int LIMIT_MINUTES = 2;

  private final Queue<AcceleratedJob> jobs = new ConcurrentLinkedQueue<>();

  private AccelerationReport() {}

  static AccelerationReport atExit() {
    AccelerationReport report = new AccelerationReport();
    ShutdownHookManager.get()
        .addShutdownHook(
            report::print, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, LIMIT_MINUTES, TimeUnit.MINUTES);
    return report;
  }

  @Override
  public void submitted(JobID job, Configuration conf, ClientProtocol client) {
    jobs.add(new AcceleratedJob(job, conf, client));
  }

  /** All jobs are looked up first, so that Hadoop's log does not come between the lines. */
  private void print() {
    if (jobs.isEmpty()) {
      System.err.println("hadoop-jni: Rust did nothing, since the driver's JVM submitted no job");
    }
    for (String line : jobs.stream().map(AcceleratedJob::describe).collect(Collectors.toList())) {
      System.err.println("hadoop-jni: " + line);
    }
  }
}
