package org.jni.jobs;

import java.util.Arrays;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.slf4j.LoggerFactory;

/**
 * {@code TwoJobs IN OUT END ARG...} counts words with the new API, and sorts them backwards with
 * the old one. It knows nothing of Rust, and parses no options. END is {@code return}, {@code
 * throw} or an exit status.
 */
public final class TwoJobs {
  private TwoJobs() {}

  public static void main(String[] args) throws Exception {
    System.out.println("Arguments: " + Arrays.asList(args).subList(3, args.length));
    LoggerFactory.getLogger(TwoJobs.class).info("The driver starts");
    Path counts = new Path(args[1], "counts");

    try (Job count = Job.getInstance()) {
      count.setJobName("count");
      count.setJarByClass(TwoJobs.class);
      count.setMapperClass(TokenCounterMapper.class);
      count.setReducerClass(IntSumReducer.class);
      count.setOutputKeyClass(Text.class);
      count.setOutputValueClass(IntWritable.class);
      FileInputFormat.addInputPath(count, new Path(args[0]));
      FileOutputFormat.setOutputPath(count, counts);
      if (!count.waitForCompletion(true)) {
        System.exit(1);
      }
    }

    JobConf sort = new JobConf(TwoJobs.class);
    sort.setJobName("sort");
    sort.setInputFormat(KeyValueTextInputFormat.class);
    sort.setOutputKeyClass(Text.class);
    sort.setOutputValueClass(Text.class);
    sort.setOutputKeyComparatorClass(Backwards.class);
    sort.setNumMapTasks(1);
    KeyValueTextInputFormat.addInputPath(sort, counts);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(sort, new Path(args[1], "sorted"));
    JobClient.runJob(sort);

    if (args[2].equals("throw")) {
      throw new IllegalStateException("The driver gives up");
    } else if (!args[2].equals("return")) {
      System.exit(Integer.parseInt(args[2]));
    }
  }

  static final class Backwards extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return super.compare(b, bStart, bLength, a, aStart, aLength);
    }
  }
}
