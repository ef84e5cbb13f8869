package org.jni.bench.peers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;

/** The key of a secondary sort, with the raw comparators that a careful Java job has. */
final class TextAndLong implements WritableComparable<TextAndLong> {
  final Text text = new Text();
  long number;

  /** Sorts on both parts, and partitions and groups on the text. */
  static void useAsMapOutputKey(Job job) {
    job.setMapOutputKeyClass(TextAndLong.class);
    job.setSortComparatorClass(ByBoth.class);
    job.setGroupingComparatorClass(ByText.class);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    text.write(out);
    out.writeLong(number);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    text.readFields(in);
    number = in.readLong();
  }

  @Override
  public int compareTo(TextAndLong other) {
    int order = text.compareTo(other.text);
    return order != 0 ? order : Long.compare(number, other.number);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TextAndLong key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  static class ByText extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int aHeader = WritableUtils.decodeVIntSize(a[aStart]);
      int bHeader = WritableUtils.decodeVIntSize(b[bStart]);
      return compareBytes(
          a,
          aStart + aHeader,
          aLength - aHeader - Long.BYTES,
          b,
          bStart + bHeader,
          bLength - bHeader - Long.BYTES);
    }
  }

  static final class ByBoth extends ByText {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      int order = super.compare(a, aStart, aLength, b, bStart, bLength);
      return order != 0
          ? order
          : Long.compare(
              readLong(a, aStart + aLength - Long.BYTES),
              readLong(b, bStart + bLength - Long.BYTES));
    }
  }
}
