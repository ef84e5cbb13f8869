package org.jni.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.jni.WholeFileInputFormat;

/** Counts the words of each file, which is one record. */
final class FileWords extends Mapper<Text, BytesWritable, Text, LongWritable> {
  static void configure(Job job) {
    job.setInputFormatClass(WholeFileInputFormat.class);
    job.setMapperClass(FileWords.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  static Text nameOf(Text path) {
    return new Text(new Path(path.toString()).getName());
  }

  @Override
  protected void map(Text path, BytesWritable file, Context context)
      throws IOException, InterruptedException {
    String text = new String(file.getBytes(), 0, file.getLength(), UTF_8);
    context.write(nameOf(path), new LongWritable(new StringTokenizer(text).countTokens()));
  }
}
