package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Sorts lines, each with a banner as its value. */
final class Banner extends Mapper<LongWritable, Text, Text, Text> {
  private final Text banner = new Text("*".repeat(27) + "This is JNITest!!" + "*".repeat(27));

  static void configure(Job job) {
    job.setMapperClass(Banner.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    context.write(line, banner);
  }
}
