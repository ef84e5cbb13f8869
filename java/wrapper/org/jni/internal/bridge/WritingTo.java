package org.jni.internal.bridge;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Passes the records of a context of our own on. */
@InterfaceAudience.Private
public final class WritingTo extends RecordWriter<Object, Object> {
  /** Where records go. */
  public interface Target {
    void write(Object key, Object value) throws IOException, InterruptedException;
  }

  private final Target target;

  public WritingTo(Target target) {
    this.target = target;
  }

  @Override
  public void write(Object key, Object value) throws IOException, InterruptedException {
    target.write(key, value);
  }

  @Override
  public void close(TaskAttemptContext unused) {}
}
