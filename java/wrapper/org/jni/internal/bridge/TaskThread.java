package org.jni.internal.bridge;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A further thread of a task. It acts as the user who made it, whoever gives it work, and has the
 * stack that Rust's main thread would have.
 */
@InterfaceAudience.Private
public final class TaskThread implements Closeable {
  public static final int STACK_MB = 8;

  /** Something to run on the thread. */
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final BlockingQueue<FutureTask<Void>> queue = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile FutureTask<Void> last;
  private volatile boolean isClosed;

  public TaskThread(String name) throws IOException {
    thread = daemon(name, this::serve);
    thread.start();
  }

  public static Thread daemon(String name, Runnable work) {
    Thread daemon = new Thread(null, work, name, (long) STACK_MB << 20);
    daemon.setDaemon(true);
    return daemon;
  }

  /** Throws what another thread threw, if anything. */
  public static void rethrow(Throwable failure) throws IOException {
    if (failure instanceof Error) {
      throw (Error) failure;
    } else if (failure instanceof RuntimeException) {
      throw (RuntimeException) failure;
    } else if (failure != null) {
      throw (IOException) failure;
    }
  }

  /** Local mode kills a task by interrupting it. */
  public static void checkNotKilled() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The task was interrupted");
    }
  }

  /** For a method that may throw only IOException. The thread stays interrupted. */
  public static IOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return (IOException) new InterruptedIOException().initCause(cause);
  }

  /** Starts {@code work} once the earlier work is done. */
  public void start(Work work) {
    PrivilegedExceptionAction<Void> action =
        () -> {
          work.run();
          return null;
        };
    last = new FutureTask<>(() -> user.doAs(action));
    queue.add(last);
  }

  /** Waits for the work that was started last, and throws what it threw. */
  public void await() throws IOException, InterruptedException {
    try {
      if (last != null) {
        last.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException) {
        throw (InterruptedException) e.getCause();
      }
      rethrow(e.getCause());
    }
  }

  private void serve() {
    while (!isClosed) {
      try {
        queue.take().run();
      } catch (InterruptedException e) {
        // Either close() did that, or work that has ended and must not stop the next piece.
      }
    }
  }

  /** Interrupts any work, and waits for its end, since it may be using native memory. */
  @Override
  public void close() {
    isClosed = true;
    thread.interrupt();
    boolean wasInterrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    queue.forEach(work -> work.cancel(false));
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
