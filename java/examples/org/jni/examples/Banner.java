package org.jni.examples;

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
import org.jni.NativeLibrary;

/** The smallest use of the library: a Mapper that gets a banner from Rust for each line. */
public final class Banner extends Configured implements Tool {
  /** Emits each line with the banner. */
  public static final class BannerMapper extends Mapper<LongWritable, Text, Text, Text> {
    private static final String STARS = "***************************";

    private final Text banner = new Text();

    /** PrintLine finds the library by itself; this also lets the job's settings name one. */
    @Override
    protected void setup(Context context) throws IOException {
      NativeLibrary.load(context.getConfiguration());
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      banner.set(JNITest.PrintLine(STARS + "This is JNITest!!" + STARS));
      context.write(line, banner);
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: Banner [generic options] IN OUT");
      return 2;
    }
    Job job = Job.getInstance(getConf(), "banner");
    job.setJarByClass(Banner.class);
    job.setMapperClass(BannerMapper.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Banner(), args));
  }
}
