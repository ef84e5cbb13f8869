package org.jni.bench.peers;

import java.io.IOException;
import java.time.Instant;
import java.util.Iterator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Splits an access log into visits per client, by secondary sort. */
final class Sessions {
  private Sessions() {}

  static void configure(Job job) {
    job.setMapperClass(Requests.class);
    TextAndLong.useAsMapOutputKey(job);
    job.setMapOutputValueClass(NullWritable.class);
    job.setReducerClass(Visits.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class Requests extends Mapper<LongWritable, Text, TextAndLong, NullWritable> {
    private final AccessLog log = new AccessLog();
    private final TextAndLong request = new TextAndLong();

    @Override
    protected void map(LongWritable offset, Text text, Context context)
        throws IOException, InterruptedException {
      if (log.read(Bom.strip(text).toString(), request)) {
        context.write(request, NullWritable.get());
      }
    }
  }

  static final class Visits extends Reducer<TextAndLong, NullWritable, Text, Text> {
    private final Text visit = new Text();
    private long gap;

    @Override
    protected void setup(Context context) {
      gap = context.getConfiguration().getLong("sessions.gap.seconds", 1800);
    }

    @Override
    protected void reduce(TextAndLong request, Iterable<NullWritable> requests, Context context)
        throws IOException, InterruptedException {
      long start = request.number;
      long end = start;
      long count = 0;
      // Each step refills the key with the next request's time.
      for (Iterator<NullWritable> steps = requests.iterator(); steps.hasNext(); ) {
        steps.next();
        if (request.number - end > gap) {
          write(request.text, start, end, count, context);
          start = request.number;
          count = 0;
        }
        end = request.number;
        count++;
      }
      write(request.text, start, end, count, context);
    }

    private void write(Text client, long start, long end, long count, Context context)
        throws IOException, InterruptedException {
      visit.set(Instant.ofEpochSecond(start) + "\t" + (end - start) + "\t" + count);
      context.write(client, visit);
    }
  }
}
