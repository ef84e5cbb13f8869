package org.jni.internal.task;

import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.QuickSort;
import org.jni.internal.bridge.Description;
import org.jni.internal.bridge.Message;
import org.jni.internal.bridge.Types;

/** In which order Rust sorts a job's keys. It follows from the settings alone. */
final class SortPlan {
  /** Why Rust cannot sort them, or null. */
  final String obstacle;

  /** Whether Rust knows the comparator's order. If not, it guesses one, which Java checks. */
  final boolean isKnown;

  /** The fields of a plan that name the order, or that help to guess it. */
  final Message order = new Message();

  SortPlan(JobConf job, Description library) {
    boolean hasOwnSort =
        job.getClass(MRJobConfig.MAP_SORT_CLASS, QuickSort.class) != QuickSort.class;
    obstacle = hasOwnSort ? "the job has its own " + MRJobConfig.MAP_SORT_CLASS : null;
    RawComparator<?> comparator = job.getOutputKeyComparator();
    isKnown = knows(job, library, comparator);
    if (comparator instanceof RustComparator) {
      order.with("order.job", job.get(Fronts.COMPARATOR_JOB));
    } else if (isKnown) {
      order.with("order.class", job.getMapOutputKeyClass().getName());
    } else {
      String oldApiSchema = job.get("avro.map.output.schema", job.get("avro.output.schema"));
      order
          .with("avro.schema", job.get("avro.serialization.key.writer.schema", oldApiSchema))
          .with("key.fields", job.getKeyFieldComparatorOption())
          .with("key.separator", job.get("mapreduce.map.output.key.field.separator", "\t"));
    }
  }

  /** Whether a group is the keys with equal bytes. */
  static boolean groupsEqualBytes(JobConf job, Description library) {
    return knows(job, library, job.getOutputValueGroupingComparator());
  }

  private static boolean knows(JobConf job, Description library, RawComparator<?> comparator) {
    Class<?> key = job.getMapOutputKeyClass();
    return comparator instanceof RustComparator
        || library.orders(key.getName())
            && isDefaultOrder(key, comparator)
            && Types.isWritable(key, new SerializationFactory(job));
  }

  /** A job can register another comparator for any class, so the instance decides. */
  private static boolean isDefaultOrder(Class<?> key, RawComparator<?> comparator) {
    Class<?> type = comparator.getClass();
    return type == WritableComparator.class
        ? ((WritableComparator) comparator).getKeyClass() == key
        : type.getName().equals(key.getName() + "$Comparator");
  }
}
