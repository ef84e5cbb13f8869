package org.jni.pipes;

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
      MapRunnable<K1, V1, K2, V2> stock = child.stock("PipesMapRunner");
      try {
        stock.run(input, child.guard(output), reporter);
      } catch (IOException e) {
        throw child.explain(e);
      }
      child.checkOutput();
    }
  }
}
