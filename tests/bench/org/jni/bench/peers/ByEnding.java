package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Orders Texts from their last byte backwards, which no sequence of their fields describes. */
final class ByEnding extends WritableComparator {
  static void sortRecords(Job job) {
    Sort.configure(job);
    job.setSortComparatorClass(ByEnding.class);
  }

  static void countPages(Job job) {
    WordCount.plain(job);
    job.setMapperClass(Pages.class);
    job.setSortComparatorClass(ByEnding.class);
  }

  @Override
  public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    int aSize = aLength - WritableUtils.decodeVIntSize(a[aStart]);
    int bSize = bLength - WritableUtils.decodeVIntSize(b[bStart]);
    for (int back = 1; back <= Math.min(aSize, bSize); back++) {
      int order = Byte.compareUnsigned(a[aStart + aLength - back], b[bStart + bLength - back]);
      if (order != 0) {
        return order;
      }
    }
    return aSize - bSize;
  }

  static final class Pages extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final Text page = new Text();
    private final IntWritable one = new IntWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      page.set(line.toString().split("\t")[2]);
      context.write(page, one);
    }
  }
}
