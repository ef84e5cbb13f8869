package org.jni.jobs;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jni.JNITest;
import org.jni.RustFunction;
import org.jni.RustJob;

/** A user's driver: its own mapper calls PrintLine and a function, and Rust counts the results. */
public final class DeployedJob extends Configured implements Tool {
  /** Reverses each line. The stock library has no such function. */
  public static final class Reverse extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text reversed = new Text();
    private RustFunction reverse;

    @Override
    protected void setup(Context context) throws IOException {
      // First, so that the library is found without the job's settings.
      JNITest.PrintLine("starting");
      reverse = RustFunction.open("deploy-reverse", context);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      reverse.apply(new Text(JNITest.PrintLine(line.toString())), reversed);
      context.write(reversed, new LongWritable(1));
    }

    @Override
    protected void cleanup(Context context) throws IOException {
      reverse.close();
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setJarByClass(DeployedJob.class);
    job.setMapperClass(Reverse.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    RustJob.configureReducer(job, "wordcount");
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new DeployedJob(), args));
  }
}
