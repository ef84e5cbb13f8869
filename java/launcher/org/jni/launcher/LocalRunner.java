package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.server.jobtracker.JTConfig;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs a job in this JVM, on all cores, and leaves no temporary file. */
final class LocalRunner implements JobRun.Runner {
  private static final String TEMPORARY_FOLDER = "hadoop.tmp.dir";
  private static final int POLL_MILLIS = 200;
  private static final int STOP_MILLIS = 10_000;

  private final Job job;
  private final Path output;
  private final File scratch;
  private volatile Thread jobThread;
  private boolean stopped;

  LocalRunner(Job job, Path output) throws IOException {
    this.job = job;
    this.output = output;
    Configuration conf = job.getConfiguration();
    scratch = makeScratch(conf);
    ShutdownHookManager.get().addShutdownHook(this::close, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    conf.set(TEMPORARY_FOLDER, scratch.getPath());
    Defaults.set(conf, JTConfig.JT_STAGING_AREA_ROOT, new File(scratch, "staging"));
    Defaults.set(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, POLL_MILLIS / 2);
    useAllCores(conf);
  }

  private static File makeScratch(Configuration conf) throws IOException {
    String parent =
        Defaults.isChosen(conf, TEMPORARY_FOLDER)
            ? conf.get(TEMPORARY_FOLDER)
            : System.getProperty("java.io.tmpdir");
    java.nio.file.Path folder = Paths.get(parent).toAbsolutePath();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return Files.createTempDirectory(folder, "hadoop-jni-").toFile();
    } catch (IOException e) {
      throw new IOException(
          "cannot write to " + folder + "; choose another folder with -D hadoop.tmp.dir=FOLDER", e);
    }
  }

  /** Tasks that run side by side share one heap, though each assumes that it has it all. */
  private void useAllCores(Configuration conf) {
    int cores = Runtime.getRuntime().availableProcessors();
    long heap = Runtime.getRuntime().maxMemory();
    long sortBuffer = Math.max(1, conf.getLong(MRJobConfig.IO_SORT_MB, 100)) << 20;
    long maps = Math.max(1, Math.min(cores, heap / 2 / sortBuffer));
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_MAPS, maps);
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_REDUCES, cores);
    int reducers = Math.min(LocalJobRunner.getLocalMaxRunningReduces(job), job.getNumReduceTasks());
    Defaults.set(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heap / Math.max(1, reducers));
  }

  /**
   * Waiting for the job's thread beats polling its status: it adds no delay, and the thread logs
   * its failure and cleans up only after it has set the status.
   */
  @Override
  public synchronized void submit()
      throws IOException, InterruptedException, ClassNotFoundException {
    job.submit();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getClass().getEnclosingClass() == LocalJobRunner.class) {
        jobThread = thread;
      }
    }
  }

  @Override
  public boolean awaitEnd() throws InterruptedException {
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
    return failure == null ? "--verbose shows Hadoop's log" : Reason.of(failure);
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
    FileUtil.fullyDelete(scratch);
  }

  private void stop() throws IOException, InterruptedException {
    stopped = true;
    // Hadoop may swallow an interrupt, and does not wait for its tasks, which may yet write files.
    long deadline = System.currentTimeMillis() + STOP_MILLIS;
    while ((isRunning() || anyTaskRuns()) && System.currentTimeMillis() < deadline) {
      job.killJob();
      Thread.sleep(POLL_MILLIS);
    }
    Configuration conf = job.getConfiguration();
    output.getFileSystem(conf).delete(new Path(output, FileOutputCommitter.PENDING_DIR_NAME), true);
    JobPaths.removeIfEmpty(output, conf);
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
