package org.jni.task;

import java.io.InterruptedIOException;
import java.lang.reflect.Field;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.slf4j.LoggerFactory;

/** Tells Hadoop how far a map task has come, which speculation and progress bars go by. */
public final class TaskProgress {
  private Task.TaskReporter reporter;

  /** Hadoop takes this figure only from a RecordReader, and has no public way to its reporter. */
  public TaskProgress(MapContext<?, ?, ?, ?> context) {
    try {
      Object inner = read(WrappedMapper.Context.class, "mapContext", context);
      reporter = (Task.TaskReporter) read(TaskAttemptContextImpl.class, "reporter", inner);
    } catch (ReflectiveOperationException | RuntimeException e) {
      LoggerFactory.getLogger(TaskProgress.class).info("The task will show no percentage", e);
    }
  }

  /** Local mode kills a task by interrupting it. */
  public static void checkNotKilled() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The task was interrupted");
    }
  }

  public void set(long done, long total) {
    if (reporter != null && total > 0) {
      reporter.setProgress(Math.min(1, (float) done / total));
    }
  }

  private static Object read(Class<?> owner, String name, Object target)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(target);
  }
}
