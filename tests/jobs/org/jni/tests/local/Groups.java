package org.jni.tests.local;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Partitioner;

/** A secondary sort in Java, for Text keys that are not empty. */
final class Groups {
  static final Step BY_FIRST_BYTE =
      job -> {
        job.setPartitionerClass(FirstBytePartitioner.class);
        job.setGroupingComparatorClass(FirstByteComparator.class);
      };

  private Groups() {}

  private static final class FirstBytePartitioner extends Partitioner<Text, Object> {
    @Override
    public int getPartition(Text key, Object value, int reducers) {
      return (key.getBytes()[0] & 0xFF) % reducers;
    }
  }

  private static final class FirstByteComparator extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Byte.compareUnsigned(first(a, aStart), first(b, bStart));
    }

    private static byte first(byte[] key, int start) {
      return key[start + WritableUtils.decodeVIntSize(key[start])];
    }
  }
}
