package org.jni.internal.write;

import java.util.function.UnaryOperator;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Passes the counts and progress of a context of our own on to the task's. */
@InterfaceAudience.Private
public final class ReportingTo extends StatusReporter {
  private final TaskAttemptContext task;
  private final UnaryOperator<Counter> shown;

  public ReportingTo(TaskAttemptContext task) {
    this(task, UnaryOperator.identity());
  }

  /** {@code shown} may put another counter in the place of the task's. */
  ReportingTo(TaskAttemptContext task, UnaryOperator<Counter> shown) {
    this.task = task;
    this.shown = shown;
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return shown.apply(task.getCounter(name));
  }

  @Override
  public Counter getCounter(String group, String name) {
    return shown.apply(task.getCounter(group, name));
  }

  @Override
  public void progress() {
    task.progress();
  }

  @Override
  public float getProgress() {
    return task.getProgress();
  }

  @Override
  public void setStatus(String status) {
    task.setStatus(status);
  }
}
