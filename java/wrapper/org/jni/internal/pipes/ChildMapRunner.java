package org.jni.internal.pipes;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Hadoop's PipesMapRunner, with the mapper's own classes and the child's reason for a failure. */
final class ChildMapRunner<K1, V1, K2, V2> implements MapRunnable<K1, V1, K2, V2> {
  private JobConf task;

  @Override
  public void configure(JobConf task) {
    this.task = task;
  }

  @Override
  public void run(RecordReader<K1, V1> input, OutputCollector<K2, V2> output, Reporter reporter)
      throws IOException {
    try (Child child = new Child(task)) {
      // Pipes decodes the mapper's records as the job's final classes.
      child.conf.setOutputKeyClass(task.getMapOutputKeyClass());
      child.conf.setOutputValueClass(task.getMapOutputValueClass());
      SequenceFileLayouts.show(reporter.getInputSplit(), child.conf);
      MapRunnable<K1, V1, K2, V2> stock = child.stock("PipesMapRunner");
      try {
        stock.run(new CheckedInput<>(input, child), child.guard(output), child.guard(reporter));
      } catch (IOException e) {
        child.checkOutput();
        throw child.explain(e);
      }
      child.checkOutput();
    }
  }

  /** Ends the task as soon as its output has failed, and not after the rest of its input. */
  private static final class CheckedInput<K, V> implements RecordReader<K, V> {
    private final RecordReader<K, V> input;
    private final Child child;

    CheckedInput(RecordReader<K, V> input, Child child) {
      this.input = input;
      this.child = child;
    }

    @Override
    public boolean next(K key, V value) throws IOException {
      child.checkOutput();
      return input.next(key, value);
    }

    @Override
    public K createKey() {
      return input.createKey();
    }

    @Override
    public V createValue() {
      return input.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return input.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return input.getProgress();
    }

    @Override
    public void close() throws IOException {
      input.close();
    }
  }
}
