package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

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

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    key.set(line.getBytes(), 0, KEY_LENGTH);
    rest.set(line.getBytes(), KEY_LENGTH, line.getLength() - KEY_LENGTH);
    context.write(key, rest);
  }
}
