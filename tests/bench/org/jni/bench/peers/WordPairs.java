package org.jni.bench.peers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts the pairs of neighbouring words in a table's last column. */
final class WordPairs extends Mapper<LongWritable, Text, WordPairs.Pair, IntWritable> {
  private final Pair pair = new Pair();
  private final IntWritable one = new IntWritable(1);

  static void configure(Job job) {
    job.setMapperClass(WordPairs.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Pair.class);
    job.setOutputValueClass(IntWritable.class);
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    String row = line.toString();
    StringTokenizer words = new StringTokenizer(row.substring(row.lastIndexOf('\t') + 1));
    for (boolean isFirst = true; words.hasMoreTokens(); isFirst = false) {
      pair.first.set(pair.second);
      pair.second.set(words.nextToken());
      if (!isFirst) {
        context.write(pair, one);
      }
    }
  }

  static final class Pair implements WritableComparable<Pair> {
    private final Text first = new Text();
    private final Text second = new Text();

    @Override
    public void write(DataOutput out) throws IOException {
      first.write(out);
      second.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      first.readFields(in);
      second.readFields(in);
    }

    @Override
    public int compareTo(Pair other) {
      int order = first.compareTo(other.first);
      return order != 0 ? order : second.compareTo(other.second);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Pair that && compareTo(that) == 0;
    }

    @Override
    public int hashCode() {
      return first.hashCode() * 163 + second.hashCode();
    }

    @Override
    public String toString() {
      return first + " " + second;
    }
  }
}
