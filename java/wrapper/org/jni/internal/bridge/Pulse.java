package org.jni.internal.bridge;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.util.Progressable;

/**
 * Keeps a slow task alive with each record, as Hadoop does. Hadoop's own call takes a memory fence,
 * so this passes on one call in a while.
 */
@InterfaceAudience.Private
public final class Pulse implements Progressable {
  private static final int PAUSE_MS = 50;

  private final Progressable task;
  private volatile boolean isDue = true;

  public Pulse(Progressable task) {
    this.task = task;
  }

  @Override
  public void progress() {
    if (isDue) {
      isDue = false;
      task.progress();
      Timer.THREAD.schedule(() -> isDue = true, PAUSE_MS, TimeUnit.MILLISECONDS);
    }
  }

  /** Its thread ends when no task has records. */
  private static final class Timer {
    static final ScheduledThreadPoolExecutor THREAD =
        new ScheduledThreadPoolExecutor(1, work -> TaskThread.daemon("Pulse", work));

    static {
      THREAD.setKeepAliveTime(4 * PAUSE_MS, TimeUnit.MILLISECONDS);
      THREAD.allowCoreThreadTimeOut(true);
    }
  }
}
