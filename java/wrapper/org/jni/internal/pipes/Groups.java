package org.jni.internal.pipes;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Groups a reducer's keys by the user's comparator. Hadoop's old API would show only the first key
 * of each group, so it is made to give the records one by one, and the child gets each key behind a
 * byte that is 1 where a group starts.
 */
final class Groups {
  private static final String OWN_COMPARATOR = "rust.pipes.group.comparator";

  private final RawComparator<?> comparator;
  private final BytesWritable marked = new BytesWritable();
  private DataOutputBuffer current = new DataOutputBuffer();
  private DataOutputBuffer previous = new DataOutputBuffer();

  private Groups(JobConf task) {
    JobConf own = new JobConf(task);
    own.unset(MRJobConfig.GROUP_COMPARATOR_CLASS);
    if (task.get(OWN_COMPARATOR) != null) {
      own.set(MRJobConfig.GROUP_COMPARATOR_CLASS, task.get(OWN_COMPARATOR));
    }
    comparator = own.getOutputValueGroupingComparator();
  }

  /** Takes the grouping over, if a comparator may put different keys into one group. */
  static void takeOver(JobConf conf) {
    if (isTakenOver(conf)) {
      return;
    }
    conf.unset(OWN_COMPARATOR);
    String grouping = conf.getTrimmed(MRJobConfig.GROUP_COMPARATOR_CLASS);
    String sorting = conf.getTrimmed(MRJobConfig.KEY_COMPARATOR);
    if (grouping != null) {
      conf.set(OWN_COMPARATOR, grouping);
    }
    // On the old API, Hadoop's own sort comparators take only equal keys for one group.
    if (grouping != null
        || sorting != null && !sorting.matches("org\\.apache\\.hadoop\\.(io\\.|mapred).*")) {
      conf.setOutputValueGroupingComparator(OfOneRecord.class);
    }
  }

  /** Null unless the grouping was taken over. */
  static Groups of(JobConf task) {
    return isTakenOver(task) ? new Groups(task) : null;
  }

  private static boolean isTakenOver(JobConf conf) {
    return OfOneRecord.class.getName().equals(conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS));
  }

  BytesWritable mark(Writable key) throws IOException {
    DataOutputBuffer spare = previous;
    previous = current;
    current = spare.reset();
    key.write(current);
    boolean starts =
        marked.getLength() == 0
            || comparator.compare(
                    previous.getData(),
                    0,
                    previous.getLength(),
                    current.getData(),
                    0,
                    current.getLength())
                != 0;
    marked.setSize(1 + current.getLength());
    marked.getBytes()[0] = (byte) (starts ? 1 : 0);
    System.arraycopy(current.getData(), 0, marked.getBytes(), 1, current.getLength());
    return marked;
  }

  /** Makes each record a group of its own. */
  static final class OfOneRecord implements RawComparator<Object> {
    @Override
    public int compare(Object key, Object next) {
      return -1;
    }

    @Override
    public int compare(byte[] key, int at, int length, byte[] next, int nextAt, int nextLength) {
      return -1;
    }
  }
}
