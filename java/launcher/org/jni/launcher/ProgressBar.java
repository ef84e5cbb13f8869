package org.jni.launcher;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** One line that is redrawn while a job runs, on a terminal only. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final Job job;
  private final boolean visible = System.console() != null && !"dumb".equals(System.getenv("TERM"));
  private final long start = System.nanoTime();
  private float lastReported;

  ProgressBar(Job job) {
    this.job = job;
  }

  void update() throws IOException {
    if (!visible) {
      return;
    }
    float map = job.mapProgress();
    float reported = job.getNumReduceTasks() == 0 ? map : (map + job.reduceProgress()) / 2;
    // Local mode claims a whole phase for an instant, each time that one of its tasks ends.
    float done = Math.min(reported, lastReported);
    lastReported = reported;

    StringBuilder bar = new StringBuilder();
    for (int i = 0; i < WIDTH; i++) {
      bar.append(i < done * WIDTH ? '#' : '-');
    }
    System.out.printf(
        "%s[%s] %3.0f%%  %.0f s", CLEAR_LINE, bar, done * 100, (System.nanoTime() - start) / 1e9);
    System.out.flush();
  }

  @Override
  public void close() {
    if (visible) {
      System.out.print(CLEAR_LINE);
      System.out.flush();
    }
  }
}
