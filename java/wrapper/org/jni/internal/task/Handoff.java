package org.jni.internal.task;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * Passes a task's sorter or merge to its mapper or reducer, which Hadoop gives no way to reach
 * them. Nothing is held for a task that has ended.
 */
final class Handoff<T> {
  private final Map<TaskAttemptID, WeakReference<T>> offers = new WeakHashMap<>();

  synchronized void offer(TaskAttemptID task, T offer) {
    offers.put(task, new WeakReference<>(offer));
  }

  /** Null if the task has offered nothing. */
  synchronized T take(TaskAttemptID task) {
    WeakReference<T> offer = offers.remove(task);
    return offer == null ? null : offer.get();
  }
}
