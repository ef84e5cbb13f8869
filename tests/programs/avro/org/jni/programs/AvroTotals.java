package org.jni.programs;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroCollector;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroMapper;
import org.apache.avro.mapred.AvroReducer;
import org.apache.avro.mapred.AvroUtf8InputFormat;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapred.Pair;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyValueOutputFormat;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** {@code AvroTotals IN OUT} adds orders up under a record key, once in each of Avro's APIs. */
public final class AvroTotals {
  private static final Schema LONG = Schema.create(Schema.Type.LONG);
  private static final Schema KEY =
      SchemaBuilder.record("PriceBand")
          .fields()
          .requiredString("product")
          .name("band")
          .orderDescending()
          .type(LONG)
          .noDefault()
          .endRecord();
  private static final int CENTS_PER_BAND = 1000;

  private AvroTotals() {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(files(args[0], new Path(args[1], "mapreduce")), "new API");
    job.setMapperClass(NewMapper.class);
    job.setReducerClass(NewReducer.class);
    job.setOutputFormatClass(AvroKeyValueOutputFormat.class);
    AvroJob.setMapOutputKeySchema(job, KEY);
    AvroJob.setMapOutputValueSchema(job, LONG);
    AvroJob.setOutputKeySchema(job, KEY);
    AvroJob.setOutputValueSchema(job, LONG);
    if (!job.waitForCompletion(true)) {
      System.exit(1);
    }

    JobConf old = files(args[0], new Path(args[1], "mapred"));
    old.setJobName("old API");
    old.setInputFormat(AvroUtf8InputFormat.class);
    org.apache.avro.mapred.AvroJob.setInputSchema(old, Schema.create(Schema.Type.STRING));
    org.apache.avro.mapred.AvroJob.setMapperClass(old, OldMapper.class);
    org.apache.avro.mapred.AvroJob.setCombinerClass(old, OldReducer.class);
    org.apache.avro.mapred.AvroJob.setReducerClass(old, OldReducer.class);
    org.apache.avro.mapred.AvroJob.setOutputSchema(old, Pair.getPairSchema(KEY, LONG));
    JobClient.runJob(old);
  }

  private static JobConf files(String in, Path out) {
    JobConf conf = new JobConf(new Configuration(), AvroTotals.class);
    FileInputFormat.addInputPath(conf, new Path(in, "orders"));
    FileOutputFormat.setOutputPath(conf, out);
    return conf;
  }

  private static GenericRecord key(String product, long cents) {
    GenericRecord key = new GenericData.Record(KEY);
    key.put("product", product);
    key.put("band", cents / CENTS_PER_BAND);
    return key;
  }

  static final class NewMapper
      extends Mapper<LongWritable, Text, AvroKey<GenericRecord>, AvroValue<Long>> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] order = line.toString().split("\t");
      long cents = Long.parseLong(order[3]);
      context.write(new AvroKey<>(key(order[2], cents)), new AvroValue<>(cents));
    }
  }

  static final class NewReducer
      extends Reducer<
          AvroKey<GenericRecord>, AvroValue<Long>, AvroKey<GenericRecord>, AvroValue<Long>> {
    @Override
    protected void reduce(
        AvroKey<GenericRecord> key, Iterable<AvroValue<Long>> amounts, Context context)
        throws IOException, InterruptedException {
      long total = 0;
      for (AvroValue<Long> cents : amounts) {
        total += cents.datum();
      }
      context.write(key, new AvroValue<>(total));
    }
  }

  static final class OldMapper extends AvroMapper<Utf8, Pair<GenericRecord, Long>> {
    private final Pair<GenericRecord, Long> pair = new Pair<>(Pair.getPairSchema(KEY, LONG));

    @Override
    public void map(Utf8 line, AvroCollector<Pair<GenericRecord, Long>> out, Reporter reporter)
        throws IOException {
      String[] order = line.toString().split("\t");
      long cents = Long.parseLong(order[3]);
      pair.set(key(order[2], cents), cents);
      out.collect(pair);
    }
  }

  static final class OldReducer
      extends AvroReducer<GenericRecord, Long, Pair<GenericRecord, Long>> {
    private final Pair<GenericRecord, Long> pair = new Pair<>(Pair.getPairSchema(KEY, LONG));

    @Override
    public void reduce(
        GenericRecord key,
        Iterable<Long> amounts,
        AvroCollector<Pair<GenericRecord, Long>> out,
        Reporter reporter)
        throws IOException {
      long total = 0;
      for (long cents : amounts) {
        total += cents;
      }
      pair.set(key, total);
      out.collect(pair);
    }
  }
}
