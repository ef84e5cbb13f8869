package org.jni.bench.peers;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Finds the last page of each user. The key is an Avro record, whose schema gives the order. */
final class AvroClicks {
  private static final Schema CLICK =
      SchemaBuilder.record("Click")
          .fields()
          .requiredString("user")
          .name("time")
          .orderDescending()
          .type()
          .longType()
          .noDefault()
          .endRecord();

  private AvroClicks() {}

  static void configure(Job job) {
    job.setMapperClass(Clicks.class);
    AvroJob.setMapOutputKeySchema(job, CLICK);
    job.setReducerClass(LastPages.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class Clicks extends Mapper<LongWritable, Text, AvroKey<GenericRecord>, Text> {
    private final AvroKey<GenericRecord> click = new AvroKey<>(new GenericData.Record(CLICK));
    private final Text page = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split("\t");
      click.datum().put(0, fields[0]);
      click.datum().put(1, Long.parseLong(fields[1]));
      page.set(fields[2]);
      context.write(click, page);
    }
  }

  static final class LastPages extends Reducer<AvroKey<GenericRecord>, Text, Text, Text> {
    private String lastUser;

    @Override
    protected void reduce(AvroKey<GenericRecord> click, Iterable<Text> pages, Context context)
        throws IOException, InterruptedException {
      String user = click.datum().get(0).toString();
      if (!user.equals(lastUser)) {
        context.write(new Text(user), pages.iterator().next());
        lastUser = user;
      }
    }
  }
}
