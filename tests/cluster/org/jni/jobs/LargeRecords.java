package org.jni.jobs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** A Java job whose keys or values have many megabytes, and differ only in their last bytes. */
public final class LargeRecords {
  private LargeRecords() {}

  /**
   * Reads lines of: its number, a count of records, and the megabytes of key, value and live heap.
   */
  public static final class Emit extends Mapper<LongWritable, Text, Text, Text> {
    private final List<byte[]> live = new ArrayList<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      int[] numbers =
          Arrays.stream(line.toString().split(" ")).mapToInt(Integer::parseInt).toArray();
      while (live.size() < numbers[4] * 16) {
        live.add(new byte[1 << 16]);
      }
      Text key = filled(numbers[2]);
      Text value = filled(numbers[3]);
      for (int record = 0; record < numbers[1]; record++) {
        context.write(ending(key, numbers[0], record), ending(value, numbers[0], record));
      }
    }

    private static Text filled(int megabytes) {
      byte[] bytes = new byte[(megabytes << 20) + 2];
      new Random(megabytes).nextBytes(bytes);
      return new Text(bytes);
    }

    private static Text ending(Text text, int map, int record) {
      text.getBytes()[text.getLength() - 2] = (byte) record;
      text.getBytes()[text.getLength() - 1] = (byte) map;
      return text;
    }
  }

  /** Writes each record's lengths and hashes. */
  public static final class Describe extends Reducer<Text, Text, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      for (Text value : values) {
        Text description =
            new Text(key.getLength() + " " + key.hashCode() + " " + value.getLength());
        context.write(description, new IntWritable(value.hashCode()));
      }
    }
  }
}
