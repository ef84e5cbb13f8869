package org.jni.bench.peers;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Groups JSON lines by one field, and sums up another, on Jackson. */
final class JsonStats {
  private JsonStats() {}

  static void configure(Job job) {
    job.setMapperClass(Fields.class);
    job.setCombinerClass(Merge.class);
    job.setReducerClass(Merge.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Stats.class);
  }

  static void skippingBadRecords(Job job) {
    configure(job);
    job.setMapperClass(SkippingFields.class);
  }

  static class Fields extends Mapper<LongWritable, Text, Text, Stats> {
    private final ObjectMapper json = new ObjectMapper();
    private final Text key = new Text();
    private final Stats stats = new Stats();
    private String groupField;
    private String valueField;

    @Override
    protected void setup(Context context) {
      groupField = context.getConfiguration().get("json.group");
      valueField = context.getConfiguration().get("json.value");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      JsonNode record = json.readTree(line.getBytes(), 0, line.getLength());
      if (record.hasNonNull(groupField) && record.hasNonNull(valueField)) {
        key.set(record.get(groupField).asText());
        stats.setTo(record.get(valueField).doubleValue());
        context.write(key, stats);
      }
    }
  }

  static final class SkippingFields extends Fields {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      try {
        super.map(offset, line, context);
      } catch (JsonProcessingException e) {
        context.getCounter("JSON", "BAD_RECORDS").increment(1);
      }
    }
  }

  static final class Merge extends Reducer<Text, Stats, Text, Stats> {
    private final Stats total = new Stats();

    @Override
    protected void reduce(Text key, Iterable<Stats> values, Context context)
        throws IOException, InterruptedException {
      total.clear();
      values.forEach(total::add);
      context.write(key, total);
    }
  }

  static final class Stats implements Writable {
    private long count;
    private double sum;
    private double min;
    private double max;

    void setTo(double value) {
      count = 1;
      sum = value;
      min = value;
      max = value;
    }

    void clear() {
      count = 0;
      sum = 0;
      min = Double.POSITIVE_INFINITY;
      max = Double.NEGATIVE_INFINITY;
    }

    void add(Stats other) {
      count += other.count;
      sum += other.sum;
      min = Math.min(min, other.min);
      max = Math.max(max, other.max);
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(count);
      out.writeDouble(sum);
      out.writeDouble(min);
      out.writeDouble(max);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      count = in.readLong();
      sum = in.readDouble();
      min = in.readDouble();
      max = in.readDouble();
    }

    @Override
    public String toString() {
      return count + "\t" + plain(sum) + "\t" + plain(min) + "\t" + plain(max);
    }

    private static String plain(double value) {
      return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
  }
}
