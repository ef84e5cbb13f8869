package org.jni.bench;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.jni.RustJob;
import org.jni.bench.peers.Peer;

/**
 * The driver of timed jobs: {@code RunJob [generic options] JAVA|RUST NAME IN... OUT}. It prints
 * the job's counters, one {@code NAME=value} a line.
 */
public final class RunJob {
  private RunJob() {}

  public static void main(String[] commandLine) throws Exception {
    Configuration conf = new Configuration();
    String[] args = new GenericOptionsParser(conf, commandLine).getRemainingArgs();
    Job job = Job.getInstance(conf, args[0] + " " + args[1]);
    job.setJarByClass(RunJob.class);
    for (int i = 2; i < args.length - 1; i++) {
      FileInputFormat.addInputPath(job, new Path(args[i]));
    }
    FileOutputFormat.setOutputPath(job, new Path(args[args.length - 1]));
    if (Contender.Kind.valueOf(args[0]) == Contender.Kind.JAVA) {
      Peer.valueOf(args[1]).configure(job);
    } else {
      RustJob.configure(job, args[1]);
    }
    boolean succeeded = job.waitForCompletion(false);
    for (CounterGroup group : job.getCounters()) {
      for (Counter counter : group) {
        System.out.println(counter.getName() + "=" + counter.getValue());
      }
    }
    System.exit(succeeded ? 0 : 1);
  }
}
