package org.jni.bench.peers;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Groups JSON lines by one field, and sums up another, on Jackson. */
final class JsonStats {
  private JsonStats() {}

  static void configure(Job job) {
    job.setMapperClass(Fields.class);
    job.setCombinerClass(Merge.class);
    job.setReducerClass(Print.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Stats.class);
  }

  static void skippingBadRecords(Job job) {
    configure(job);
    job.setMapperClass(SkippingFields.class);
  }

  static class Fields extends Mapper<LongWritable, Text, Text, Stats> {
    private final ObjectMapper json =
        JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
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
      Bom.strip(line);
      JsonNode record = json.readTree(line.getBytes(), 0, line.getLength());
      if (record.hasNonNull(groupField) && record.hasNonNull(valueField)) {
        key.set(record.get(groupField).asText());
        stats.setTo(record.get(valueField).decimalValue());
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

  static class Merge extends Reducer<Text, Stats, Text, Stats> {
    private final Stats total = new Stats();

    @Override
    protected void reduce(Text key, Iterable<Stats> values, Context context)
        throws IOException, InterruptedException {
      total.clear();
      values.forEach(total::add);
      context.write(key, total);
    }
  }

  static final class Print extends Merge {
    private final Text column = new Text();

    @Override
    protected void reduce(Text key, Iterable<Stats> values, Context context)
        throws IOException, InterruptedException {
      column.set(
          key.toString()
              .replace("\\", "\\\\")
              .replace("\t", "\\t")
              .replace("\n", "\\n")
              .replace("\r", "\\r"));
      super.reduce(column, values, context);
    }
  }

  static final class Stats implements Writable {
    private long count;
    private BigDecimal sum;
    private BigDecimal min;
    private BigDecimal max;

    void setTo(double value) {
      setTo(BigDecimal.valueOf(value));
    }

    void setTo(BigDecimal value) {
      count = 1;
      sum = value;
      min = value;
      max = value;
    }

    void clear() {
      count = 0;
    }

    void add(Stats other) {
      sum = count == 0 ? other.sum : sum.add(other.sum);
      min = count == 0 ? other.min : min.min(other.min);
      max = count == 0 ? other.max : max.max(other.max);
      count += other.count;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, count);
      write(out, sum);
      if (count > 1) {
        write(out, min);
        write(out, max);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      count = WritableUtils.readVLong(in);
      sum = read(in);
      min = count > 1 ? read(in) : sum;
      max = count > 1 ? read(in) : sum;
    }

    private static void write(DataOutput out, BigDecimal value) throws IOException {
      byte[] units = value.unscaledValue().toByteArray();
      WritableUtils.writeVInt(out, units.length);
      out.write(units);
      WritableUtils.writeVInt(out, value.scale());
    }

    private static BigDecimal read(DataInput in) throws IOException {
      byte[] units = new byte[WritableUtils.readVInt(in)];
      in.readFully(units);
      return new BigDecimal(new BigInteger(units), WritableUtils.readVInt(in));
    }

    @Override
    public String toString() {
      return count + "\t" + plain(sum) + "\t" + plain(min) + "\t" + plain(max);
    }

    private static String plain(BigDecimal value) {
      return value.stripTrailingZeros().toPlainString();
    }
  }
}
