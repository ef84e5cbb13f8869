package org.jni.jobs;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** A Java mapper that emits as many megabytes as each line of its input says, under ten keys. */
public final class Flood extends Mapper<LongWritable, Text, Text, IntWritable> {
  private static final int KEY_BYTES = 1024;

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    Text key = new Text(new byte[KEY_BYTES]);
    IntWritable one = new IntWritable(1);
    long records = (Long.parseLong(line.toString()) << 20) / KEY_BYTES;
    for (long i = 0; i < records; i++) {
      key.getBytes()[0] = (byte) ('0' + i % 10);
      context.write(key, one);
    }
  }
}
