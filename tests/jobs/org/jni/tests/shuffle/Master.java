package org.jni.tests.shuffle;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.MapTaskCompletionEventsUpdate;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;

/** The application master, as far as one task needs it. */
final class Master {
  final List<TaskCompletionEvent> events = new CopyOnWriteArrayList<>();
  final Signal allFetched = new Signal();

  /** How often the task has said that it made progress. */
  final AtomicInteger reports = new AtomicInteger();

  volatile Counters counters;

  private final Semaphore calls = new Semaphore(0);

  TaskUmbilicalProtocol umbilical() {
    return (TaskUmbilicalProtocol)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {TaskUmbilicalProtocol.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "statusUpdate" -> hear((TaskStatus) arguments[1]);
                  case "getMapCompletionEvents" -> eventsFrom((Integer) arguments[1]);
                  case "canCommit" -> true;
                  default -> null;
                });
  }

  /** Waits until any progress that the task has made so far has been reported. */
  void catchUp() {
    calls.drainPermits();
    // The task's reporter looks at its flag one call ahead.
    calls.acquireUninterruptibly(3);
  }

  /** A task that has made no progress calls with no status. */
  private AMFeedback hear(TaskStatus status) {
    if (status != null) {
      reports.incrementAndGet();
      counters = status.getCounters();
      if (status.getPhase() != TaskStatus.Phase.SHUFFLE) {
        allFetched.give();
      }
    }
    calls.release();
    AMFeedback feedback = new AMFeedback();
    feedback.setTaskFound(true);
    return feedback;
  }

  private MapTaskCompletionEventsUpdate eventsFrom(int first) {
    return new MapTaskCompletionEventsUpdate(
        events.stream().skip(first).toArray(TaskCompletionEvent[]::new), false);
  }
}
