package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.jni.RustFunction;

/** Passes each line through a Rust function. */
final class CallingRust extends Mapper<LongWritable, Text, NullWritable, Text> {
  private static final String FUNCTION = "bench.function";

  private final Text result = new Text();
  private RustFunction function;

  static void configure(Job job, String function) {
    job.getConfiguration().set(FUNCTION, function);
    Peer.mapOnly(job, CallingRust.class);
  }

  @Override
  protected void setup(Context context) throws IOException {
    function = RustFunction.open(context.getConfiguration().get(FUNCTION), context);
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    if (function.apply(line, result)) {
      context.write(NullWritable.get(), result);
    }
  }

  @Override
  protected void cleanup(Context context) throws IOException {
    function.close();
  }
}
