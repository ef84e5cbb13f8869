package org.jni;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jni.task.Host;

/** A Rust job's partitioner, for records that pass through Java. {@link RustJob} sets it up. */
public final class RustPartitioner extends Partitioner<Writable, Object> implements Configurable {
  /** The setting that names the Rust job. */
  static final String JOB = "rust.partitioner";

  private final IntWritable reducers = new IntWritable();
  private final IntWritable picked = new IntWritable();
  private Configuration conf;

  /** Hadoop never closes a partitioner, so this is freed when it is collected. */
  private RustFunction function;

  /** Hadoop calls this. */
  public RustPartitioner() {}

  static boolean isHashing(Configuration conf) {
    return partitioner(conf) == HashPartitioner.class;
  }

  static boolean isThatOf(JobInfo job, Configuration conf) {
    return partitioner(conf) == RustPartitioner.class && job.name().equals(conf.get(JOB));
  }

  private static Class<?> partitioner(Configuration conf) {
    return conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class);
  }

  @Override
  public synchronized int getPartition(Writable key, Object value, int numPartitions) {
    try {
      if (function == null) {
        JobInfo job = JobCheck.job(conf, JOB);
        String number = IntWritable.class.getName();
        Signature signature =
            new Signature(job.name(), job.shuffleTypes.key + " " + number, number, false);
        function = new RustFunction(signature, true, new Host(conf));
      }
      reducers.set(numPartitions);
      function.apply(key, reducers, picked);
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
