package org.jni.bench.peers;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.streaming.PipeMapRunner;
import org.apache.hadoop.streaming.PipeMapper;
import org.apache.hadoop.streaming.PipeReducer;

/** Sorts clicks by user, the latest first, with {@code cat} as the mapper and as the reducer. */
final class Streaming {
  private Streaming() {}

  /** Sets what Streaming's own command line would. */
  static void configure(Job job) {
    JobConf conf = (JobConf) job.getConfiguration();
    conf.setMapRunnerClass(PipeMapRunner.class);
    conf.setMapperClass(PipeMapper.class);
    conf.setReducerClass(PipeReducer.class);
    conf.set("stream.map.streamprocessor", "cat");
    conf.set("stream.reduce.streamprocessor", "cat");
    conf.setInt("stream.num.map.output.key.fields", 2);
    conf.setKeyFieldComparatorOptions("-k1,1 -k2,2nr");
    conf.setKeyFieldPartitionerOptions("-k1,1");
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(Text.class);
  }
}
