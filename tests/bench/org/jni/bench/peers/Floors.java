package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Jobs that do no work of their own, to time what Hadoop costs by itself. */
final class Floors {
  private Floors() {}

  /** Starts the JVM, the job and every task, and reads nothing. */
  static void idle(Job job) {
    job.setMapperClass(Idle.class);
  }

  /** Hands each line from Hadoop's reader to Hadoop's writer. */
  static void copy(Job job) {
    Peer.mapOnly(job, Copy.class);
  }

  static final class Idle extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    public void run(Context context) {}
  }

  static final class Copy extends Mapper<LongWritable, Text, NullWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(NullWritable.get(), line);
    }
  }
}
