package org.jni.launcher;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jni.internal.job.Settings;
import org.jni.internal.load.ShippedFiles;

/** Runs a job on YARN, shipping the launcher's jar. */
final class ClusterRunner implements JobRun.Runner {
  private static final int EVENTS_PER_CALL = 1000;

  private final Job job;
  private final Runnable sayJobGoesOn;

  ClusterRunner(Job job) {
    this.job = job;
    job.setJar(Installation.jar().getPath());
    Configuration conf = job.getConfiguration();
    // This jar should beat one installed on the nodes, but the user's -libjars keep their place.
    if (!ShippedFiles.hasJars(conf)) {
      Settings.setDefault(conf, MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
    }
    sayJobGoesOn =
        () -> Console.warn("the job goes on; to stop it: mapred job -kill " + job.getJobID());
  }

  @Override
  public void submit() throws IOException, InterruptedException, ClassNotFoundException {
    job.submit();
    ShutdownHookManager.get().addShutdownHook(sayJobGoesOn, 0);
    System.out.println("Submitted " + job.getJobID() + ". Track it at " + job.getTrackingURL());
  }

  @Override
  public boolean awaitEnd() throws IOException, InterruptedException {
    Thread.sleep(Job.getProgressPollInterval(job.getConfiguration()));
    boolean ended = job.isComplete();
    if (ended) {
      ShutdownHookManager.get().removeShutdownHook(sayJobGoesOn);
    }
    return ended;
  }

  /** The job's own diagnostics only name the task that failed, so that task is asked why. */
  @Override
  public String failure() throws IOException, InterruptedException {
    String summary = job.getStatus().getFailureInfo();
    TaskCompletionEvent fatal = null;
    TaskCompletionEvent[] events;
    for (int from = 0;
        (events = job.getTaskCompletionEvents(from, EVENTS_PER_CALL)).length > 0;
        from += events.length) {
      for (TaskCompletionEvent event : events) {
        if (event.getStatus().name().endsWith("FAILED")
            && summary.contains(event.getTaskAttemptId().getTaskID().toString())) {
          fatal = event;
        }
      }
    }
    if (fatal == null) {
      return Reason.ofContainer(summary);
    }
    String diagnostics = String.join("\n", job.getTaskDiagnostics(fatal.getTaskAttemptId()));
    return fatal.getTaskAttemptId() + ": " + Reason.ofContainer(diagnostics);
  }

  @Override
  public void close() {}
}
