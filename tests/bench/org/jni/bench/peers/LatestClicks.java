package org.jni.bench.peers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** Lists the pages that each user saw, the latest first, by secondary sort. */
final class LatestClicks {
  private LatestClicks() {}

  static void configure(Job job) {
    job.setMapperClass(Clicks.class);
    job.setMapOutputKeyClass(Click.class);
    job.setPartitionerClass(UserPartitioner.class);
    job.setGroupingComparatorClass(SameUser.class);
    job.setReducerClass(Pages.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static void withRawComparators(Job job) {
    configure(job);
    job.setSortComparatorClass(RawOrder.class);
    job.setGroupingComparatorClass(RawSameUser.class);
  }

  static final class Click implements WritableComparable<Click> {
    private String user;
    private long time;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(user);
      out.writeLong(time);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      user = in.readUTF();
      time = in.readLong();
    }

    @Override
    public int compareTo(Click other) {
      int order = user.compareTo(other.user);
      return order != 0 ? order : Long.compare(other.time, time);
    }
  }

  static final class UserPartitioner extends Partitioner<Click, Text> {
    @Override
    public int getPartition(Click click, Text page, int reducers) {
      return Math.floorMod(click.user.hashCode(), reducers);
    }
  }

  static final class SameUser extends WritableComparator {
    SameUser() {
      super(Click.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop declares the method so.
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Click) a).user.compareTo(((Click) b).user);
    }
  }

  static class RawSameUser extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return compareBytes(
          a, aStart + 2, readUnsignedShort(a, aStart), b, bStart + 2, readUnsignedShort(b, bStart));
    }
  }

  static final class RawOrder extends RawSameUser {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int order = super.compare(a, aStart, aLength, b, bStart, bLength);
      return order != 0
          ? order
          : Long.compare(
              readLong(b, bStart + bLength - Long.BYTES),
              readLong(a, aStart + aLength - Long.BYTES));
    }
  }

  static final class Clicks extends Mapper<LongWritable, Text, Click, Text> {
    private final Click click = new Click();
    private final Text page = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split("\t");
      click.user = fields[0];
      click.time = Long.parseLong(fields[1]);
      page.set(fields[2]);
      context.write(click, page);
    }
  }

  static final class Pages extends Reducer<Click, Text, Text, Text> {
    @Override
    protected void reduce(Click latest, Iterable<Text> pages, Context context)
        throws IOException, InterruptedException {
      Text list = new Text();
      for (Text page : pages) {
        list.append(page.getBytes(), 0, page.getLength());
      }
      context.write(new Text(latest.user), list);
    }
  }
}
