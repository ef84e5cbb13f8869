package org.jni.examples;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.GenericOptionsParser;
import org.jni.RustFunction;

/** Counts Chinese words, which the function {@code segment} of rust/chinese finds with jieba. */
public final class ChineseWordCount extends Mapper<LongWritable, Text, Text, LongWritable> {
  /** Opens the function once, since that loads the dictionary. */
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Text word = new Text();
    LongWritable one = new LongWritable(1);
    RustFunction.Action count = () -> context.write(word, one);
    try (RustFunction segment = RustFunction.open("segment", context)) {
      while (context.nextKeyValue()) {
        segment.forEach(context.getCurrentValue(), word, count);
      }
    }
  }

  public static void main(String[] commandLine) throws Exception {
    GenericOptionsParser options = new GenericOptionsParser(commandLine);
    String[] paths = options.getRemainingArgs();
    if (paths.length != 2) {
      System.err.println("Usage: ChineseWordCount [generic options] IN OUT");
      System.exit(2);
    }
    Job job = Job.getInstance(options.getConfiguration(), "Chinese word count");
    job.setJarByClass(ChineseWordCount.class);
    job.setMapperClass(ChineseWordCount.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
