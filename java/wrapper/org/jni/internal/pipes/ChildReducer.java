package org.jni.internal.pipes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Hadoop's PipesReducer, with the child's reason for a failure. */
final class ChildReducer<K2, V2, K3, V3> implements Reducer<K2, V2, K3, V3> {
  private Child child;
  private Reducer<Object, V2, K3, V3> stock;
  private Groups groups;
  private Reporter guardedReporter;
  private boolean isClosed;

  @Override
  public void configure(JobConf task) {
    try {
      child = new Child(task);
      groups = Groups.of(task);
      stock = child.stock("PipesReducer");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void reduce(K2 key, Iterator<V2> values, OutputCollector<K3, V3> output, Reporter reporter)
      throws IOException {
    if (guardedReporter == null) {
      guardedReporter = child.guard(reporter);
    }
    Object sent = groups == null ? key : groups.mark((Writable) key);
    try {
      stock.reduce(sent, values, child.guard(output), guardedReporter);
    } catch (IOException e) {
      throw child.explain(e);
    }
    child.checkOutput();
  }

  /** Hadoop calls it again if it throws. */
  @Override
  public void close() throws IOException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    try {
      stock.close();
    } catch (IOException e) {
      throw child.explain(e);
    } finally {
      child.close();
    }
    child.checkOutput();
  }
}
