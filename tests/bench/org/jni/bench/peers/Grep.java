package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Counts matches with the classes of Hadoop's own Grep example. */
final class Grep {
  private Grep() {}

  static void configure(Job job) {
    Configuration conf = job.getConfiguration();
    conf.set(RegexMapper.PATTERN, conf.get("grep.pattern"));
    job.setMapperClass(Matches.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  static final class Matches extends RegexMapper<LongWritable> {
    @Override
    public void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      super.map(offset, Bom.strip(line), context);
    }
  }
}
