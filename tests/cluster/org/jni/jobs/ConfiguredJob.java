package org.jni.jobs;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jni.RustJob;

/**
 * Runs the job that its -D options describe, and prints its counters. Arguments: IN OUT [RUST_JOB]
 */
public final class ConfiguredJob extends Configured implements Tool {
  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setJarByClass(ConfiguredJob.class);
    if (args.length > 2) {
      RustJob.configure(job, args[2]);
    }
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    boolean hasSucceeded = job.waitForCompletion(false);
    System.out.println(job.getCounters());
    return hasSucceeded ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new ConfiguredJob(), args));
  }
}
