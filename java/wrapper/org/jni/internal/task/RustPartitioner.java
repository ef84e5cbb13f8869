package org.jni.internal.task;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jni.internal.bridge.JobInfo;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.LoadedLibrary;
import org.jni.internal.bridge.NativeFunction;
import org.jni.internal.bridge.Signature;

/** A Rust job's partitioner, for records that pass through Java. */
@InterfaceAudience.Private
public final class RustPartitioner extends Partitioner<Writable, Object> implements Configurable {
  private final IntWritable reducers = new IntWritable();
  private final IntWritable picked = new IntWritable();
  private Configuration conf;

  /** Hadoop never closes a partitioner, so this is freed when it is collected. */
  private NativeFunction function;

  static boolean isHashing(Configuration conf) {
    return partitioner(conf) == HashPartitioner.class;
  }

  static boolean isThatOf(JobInfo job, Configuration conf) {
    return partitioner(conf) == RustPartitioner.class
        && job.name.equals(conf.get(Fronts.PARTITIONER_JOB));
  }

  private static Class<?> partitioner(Configuration conf) {
    return conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class);
  }

  @Override
  public synchronized int getPartition(Writable key, Object value, int numPartitions) {
    try {
      if (function == null) {
        LoadedLibrary library = Libraries.load(conf);
        JobInfo job = library.description.jobIn(conf, Fronts.PARTITIONER_JOB);
        Signature signature =
            Signature.ofJobStep(job.name, job.shuffleTypes.key, IntWritable.class.getName());
        function = new TaskHost(conf).open(library, NativeFunction.Kind.PARTITIONER, signature);
      }
      reducers.set(numPartitions);
      function.apply(3, key, reducers, picked, null, null);
      return picked.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return conf;
  }
}
