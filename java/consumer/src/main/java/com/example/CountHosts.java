package com.example;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jni.RustFunction;

/** An ordinary Java job that counts URLs by host. Only its Mapper knows about Rust. */
public final class CountHosts extends Configured implements Tool {
  public static final class HostMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text host = new Text();
    private final LongWritable one = new LongWritable(1);
    private RustFunction findHost;

    @Override
    protected void setup(Context context) throws IOException {
      findHost = RustFunction.open("host", context);
    }

    @Override
    protected void map(LongWritable offset, Text url, Context context)
        throws IOException, InterruptedException {
      if (findHost.apply(url, host)) {
        context.write(host, one);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException {
      findHost.close();
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("usage: hadoop jar count-hosts.jar [generic options] IN OUT");
      return 2;
    }
    Job job = Job.getInstance(getConf(), "count hosts");
    job.setJarByClass(CountHosts.class);
    job.setMapperClass(HostMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new CountHosts(), args));
  }
}
