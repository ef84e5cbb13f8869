package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Sorts lines by their first ten bytes, as TeraSort does. */
final class Sort extends Mapper<LongWritable, Text, Text, Text> {
  private static final int KEY_LENGTH = 10;

  private final Text key = new Text();
  private final Text rest = new Text();

  static void configure(Job job) {
    job.setMapperClass(Sort.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static void intoRanges(Job job) {
    configure(job);
    job.setPartitionerClass(ByRange.class);
  }

  /** Hadoop's default mapper and reducer pass records on as they are. */
  static void ofSequenceFiles(Job job) {
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  /** Keys start with one of the 64 characters from '0' on. */
  static final class ByRange extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int reducers) {
      return (key.getBytes()[0] - '0') * reducers / 64;
    }
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    key.set(line.getBytes(), 0, KEY_LENGTH);
    rest.set(line.getBytes(), KEY_LENGTH, line.getLength() - KEY_LENGTH);
    context.write(key, rest);
  }
}
