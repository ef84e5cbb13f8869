package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.server.jobtracker.JTConfig;
import org.apache.hadoop.util.DiskChecker.DiskErrorException;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jni.internal.job.Settings;

/** Runs a job in this JVM, on all cores, and leaves no temporary file. */
final class LocalRunner implements JobRun.Runner {
  private static final int POLL_MILLIS = 200;
  private static final int STOP_MILLIS = 10_000;
  private static final int KILLED = 128 + 9;
  private static final long FULL_BELOW_BYTES = 1 << 20;

  private final Job job;
  private final Path output;
  private final Scratch scratch;
  private volatile Thread jobThread;
  private boolean stopped;

  LocalRunner(Job job, Path output) throws IOException {
    this.job = job;
    this.output = output;
    Configuration conf = job.getConfiguration();
    scratch = new Scratch(conf);
    scratch.create();
    ShutdownHookManager.get().addShutdownHook(this::close, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    conf.set(Scratch.SETTING, scratch.folder().getPath());
    Settings.setDefault(conf, JTConfig.JT_STAGING_AREA_ROOT, new File(scratch.folder(), "staging"));
    Settings.setDefault(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, POLL_MILLIS / 2);
    useAllCores(conf);
  }

  /** Without its scratch folder the job never began, and the output may be somebody else's. */
  static void cleanUpAfterDeath(Configuration conf, Path output) throws IOException {
    Scratch scratch = new Scratch(conf);
    if (scratch.folder().exists()) {
      scratch.delete();
      scratch.deleteLinks();
      JobPaths.removeUnfinished(output, conf);
    }
  }

  /** Tasks that run side by side share one heap, though each assumes that it has it all. */
  private void useAllCores(Configuration conf) {
    int cores = Runtime.getRuntime().availableProcessors();
    long heap = Runtime.getRuntime().maxMemory();
    long sortBuffer = Math.max(1, conf.getLong(MRJobConfig.IO_SORT_MB, 100)) << 20;
    long maps = Math.max(1, Math.min(cores, heap / 2 / sortBuffer));
    Settings.setDefault(conf, LocalJobRunner.LOCAL_MAX_MAPS, maps);
    Settings.setDefault(conf, LocalJobRunner.LOCAL_MAX_REDUCES, cores);
    int reducers = Math.min(LocalJobRunner.getLocalMaxRunningReduces(job), job.getNumReduceTasks());
    Settings.setDefault(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heap / Math.max(1, reducers));
  }

  /**
   * Waiting for the job's thread beats polling its status: it adds no delay, and the thread logs
   * its failure and cleans up only after it has set the status.
   */
  @Override
  public synchronized void submit()
      throws IOException, InterruptedException, ClassNotFoundException {
    try {
      job.submit();
    } catch (IOException | RuntimeException | FSError e) {
      throw new IOException(explain(e), e);
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getClass().getEnclosingClass() == LocalJobRunner.class) {
        jobThread = thread;
      }
    }
  }

  @Override
  public boolean awaitEnd() throws InterruptedException {
    if (Supervisor.wasKilled()) {
      System.exit(KILLED);
    }
    if (isRunning()) {
      jobThread.join(POLL_MILLIS);
    }
    return !isRunning();
  }

  @Override
  public synchronized String failure() {
    if (stopped) {
      return "it was stopped";
    }
    Throwable failure = Logs.localFailure();
    return failure == null ? "--verbose shows Hadoop's log" : explain(failure);
  }

  /** Hadoop does not say which disk is full, and a failed task may have freed some of it since. */
  private String explain(Throwable failure) {
    long free = scratch.folder().getUsableSpace();
    String reason = Reason.of(failure);
    if (free >= FULL_BELOW_BYTES
        && !Reason.has(failure, FSError.class)
        && !Reason.has(failure, DiskErrorException.class)) {
      return reason;
    }
    return String.format(
        "%s; a disk seems to be full. Temporary files go to %s, which has %s free. Make room there"
            + " and for the output, or %s",
        reason, scratch.folder().getParent(), Summary.size(free), Scratch.REMEDY);
  }

  /** Also runs on Ctrl-C. */
  @Override
  public synchronized void close() {
    try {
      if (isRunning()) {
        stop();
      }
    } catch (IOException | InterruptedException e) {
      Console.warn("could not stop the job: " + Reason.of(e));
    }
    scratch.delete();
  }

  private void stop() throws IOException, InterruptedException {
    stopped = true;
    // Hadoop may swallow an interrupt, and does not wait for its tasks, which may yet write files.
    long deadline = System.currentTimeMillis() + STOP_MILLIS;
    while ((isRunning() || anyTaskRuns()) && System.currentTimeMillis() < deadline) {
      job.killJob();
      Thread.sleep(POLL_MILLIS);
    }
    JobPaths.removeUnfinished(output, job.getConfiguration());
  }

  private static boolean anyTaskRuns() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().startsWith(LocalJobRunner.class.getName()));
  }

  private boolean isRunning() {
    return jobThread != null && jobThread.isAlive();
  }
}
