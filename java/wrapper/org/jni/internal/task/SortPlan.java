package org.jni.internal.task;

import java.util.Arrays;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.QuickSort;
import org.jni.internal.bridge.Description;
import org.jni.internal.bridge.Message;

/** Whether Rust can sort a job's keys, and in which order. It follows from the settings alone. */
final class SortPlan {
  /** Why Rust cannot, or null. */
  final String obstacle;

  /** The fields of a plan that name the order. */
  final Message order = new Message();

  SortPlan(JobConf job, Description library) {
    obstacle = findObstacle(job, library);
  }

  private String findObstacle(JobConf job, Description library) {
    Class<?> key = job.getMapOutputKeyClass();
    if (job.getClass(MRJobConfig.MAP_SORT_CLASS, QuickSort.class) != QuickSort.class) {
      return "the job has its own " + MRJobConfig.MAP_SORT_CLASS;
    }
    SerializationFactory serializations = new SerializationFactory(job);
    for (Class<?> type : Arrays.asList(key, job.getMapOutputValueClass())) {
      Object serialization = serializations.getSerialization(type);
      if (serialization == null || serialization.getClass() != WritableSerialization.class) {
        return type.getName() + " is not serialized as a Writable";
      }
    }
    if (!library.orders(key.getName())) {
      return "it does not know the key class " + key.getName();
    }
    RawComparator<?> comparator = job.getOutputKeyComparator();
    if (comparator instanceof RustComparator) {
      order.with("order.job", job.get(Fronts.COMPARATOR_JOB));
    } else if (isDefaultOrder(key, comparator)) {
      order.with("order.class", key.getName());
    } else {
      return "it does not know the comparator " + comparator.getClass().getName();
    }
    return null;
  }

  /** Whether a group is the keys with equal bytes. */
  static boolean groupsEqualBytes(JobConf job, Description library) {
    Class<?> key = job.getMapOutputKeyClass();
    RawComparator<?> comparator = job.getOutputValueGroupingComparator();
    return comparator instanceof RustComparator
        || library.orders(key.getName()) && isDefaultOrder(key, comparator);
  }

  /** A job can register another comparator for any class, so the instance decides. */
  private static boolean isDefaultOrder(Class<?> key, RawComparator<?> comparator) {
    Class<?> type = comparator.getClass();
    return type == WritableComparator.class
        ? ((WritableComparator) comparator).getKeyClass() == key
        : type.getName().equals(key.getName() + "$Comparator");
  }
}
