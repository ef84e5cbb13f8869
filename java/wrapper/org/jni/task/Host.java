package org.jni.task;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jni.io.Types;
import org.jni.write.NamedOutputs;

/** Serves Rust's {@code Context}, which calls these methods by name. */
public final class Host {
  private final Configuration conf;
  private final List<Counter> declared = new CopyOnWriteArrayList<>();

  /** Null outside a task, like {@link #namedOutputs}. */
  private final TaskAttemptContext task;

  private final NamedOutputs namedOutputs;
  private Counters ownCounters;

  public Host(TaskAttemptContext task) {
    this.conf = task.getConfiguration();
    this.task = task;
    this.namedOutputs = new NamedOutputs(task);
  }

  public Host(Configuration conf) {
    this.conf = conf;
    this.task = null;
    this.namedOutputs = null;
  }

  public Configuration configuration() {
    return conf;
  }

  public synchronized Counter counter(String group, String name) {
    // A context that was made by hand has no counters either.
    Counter counter = task == null ? null : task.getCounter(group, name);
    if (counter != null) {
      return counter;
    }
    if (ownCounters == null) {
      ownCounters = new Counters();
    }
    return ownCounters.findCounter(group, name);
  }

  public void addToCounter(int id, long amount) {
    declared.get(id).increment(amount);
  }

  /** Closes the task's named outputs. After a failure, it keeps that failure in sight. */
  public void closeOutputs(boolean hasSucceeded) throws IOException, InterruptedException {
    try {
      namedOutputs.close();
    } catch (IOException | RuntimeException e) {
      if (hasSucceeded) {
        throw e;
      }
    }
  }

  String setting(String name) {
    return conf.get(name);
  }

  void declareCounter(String group, String name) {
    declared.add(counter(group, name));
  }

  void setStatus(String status) {
    if (task != null) {
      task.setStatus(status);
    }
  }

  void progress() throws InterruptedIOException {
    if (task != null) {
      TaskProgress.checkNotKilled();
      task.progress();
    }
  }

  InputStream open(String name) throws IOException {
    Path path = new Path(name);
    return path.getFileSystem(conf).open(path);
  }

  Object namedOutput(String name, String keyClass, String valueClass)
      throws IOException, InterruptedException {
    return namedOutputs.open(name, new Types(keyClass, valueClass));
  }
}
