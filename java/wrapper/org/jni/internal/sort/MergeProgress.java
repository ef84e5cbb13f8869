package org.jni.internal.sort;

import java.io.IOException;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.util.Progress;
import org.jni.internal.bridge.TaskThread;

/** Keeps a task alive while it sorts and merges, and tells how far its last merge has come. */
final class MergeProgress {
  final Progress phase = new Progress();
  private final Task.TaskReporter reporter;
  private volatile long total;
  private long done;

  MergeProgress(Task.TaskReporter reporter) {
    this.reporter = reporter;
  }

  /** From here on, the task's phase is as far as these bytes have been read. */
  void expect(long bytes) {
    total = bytes;
  }

  void add(int bytes) {
    if (total == 0) {
      reporter.progress();
      return;
    }
    done += bytes;
    phase.set(Math.min(1, (float) done / total));
    reporter.setProgress(phase.getProgress());
  }

  /** Says that the task is alive, unless it has been killed. */
  void check() throws IOException {
    TaskThread.checkNotKilled();
    reporter.progress();
  }
}
