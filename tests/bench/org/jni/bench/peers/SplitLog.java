package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Writes an access log's failed requests to a named output, and the rest to the main one. */
final class SplitLog extends Mapper<LongWritable, Text, NullWritable, Text> {
  private static final String ERRORS = "errors";
  private static final int STATUS = 8;

  private MultipleOutputs<NullWritable, Text> outputs;

  static void configure(Job job) {
    Peer.mapOnly(job, SplitLog.class);
    MultipleOutputs.addNamedOutput(
        job, ERRORS, TextOutputFormat.class, NullWritable.class, Text.class);
  }

  @Override
  protected void setup(Context context) {
    outputs = new MultipleOutputs<>(context);
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    if (line.toString().split(" ", STATUS + 2)[STATUS].charAt(0) >= '4') {
      outputs.write(ERRORS, NullWritable.get(), line);
    } else {
      context.write(NullWritable.get(), line);
    }
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    outputs.close();
  }
}
