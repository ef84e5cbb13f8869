package org.jni.task;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.ReservedMemory;
import org.jni.RustMapper;

/** The native memory that a task's fold table and sorter share. */
public final class MemoryBudget {
  /** What a task gets even if its heap is as large as its container. */
  private static final long SMALLEST_CAP_MB = 16;

  private static final long LARGEST_MB = 2047;

  private MemoryBudget() {}

  /** The sort buffer's size; on YARN, at most half of what the heap and the user leave free. */
  public static long bytes(JobConf job, TaskType type) {
    long megabytes = job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    if (megabytes < 1 || megabytes > LARGEST_MB) {
      throw new IllegalArgumentException(
          "Invalid \"" + MRJobConfig.IO_SORT_MB + "\": " + megabytes);
    }
    if (System.getenv("CONTAINER_ID") != null) {
      boolean isUber = job.getBoolean("mapreduce.task.uberized", false);
      long container =
          isUber
              ? job.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB)
              : job.getMemoryRequired(type);
      long heap = Runtime.getRuntime().maxMemory() >> 20;
      if (!isUber) {
        // Some collectors leave a survivor space out of maxMemory().
        heap = Math.max(heap, JobConf.parseMaximumHeapSizeMB(job.getTaskJavaOpts(type)));
      }
      long free = container - heap - ReservedMemory.megabytes(job);
      long cap = mayFillHeap(job, type) ? Math.min(free / 2, free - jvmOverhead(heap)) : free / 2;
      megabytes = Math.min(megabytes, Math.max(cap, SMALLEST_CAP_MB));
    }
    return megabytes << 20;
  }

  /** A Rust mapper leaves most of the heap untouched, which makes room for the JVM's own needs. */
  private static boolean mayFillHeap(JobConf job, TaskType type) {
    return type != TaskType.MAP
        || !RustMapper.class.getName().equals(job.get(MRJobConfig.MAP_CLASS_ATTR));
  }

  /** Megabytes outside the heap for classes, code, threads and the garbage collector's tables. */
  private static long jvmOverhead(long heap) {
    return 120 + heap / 16;
  }
}
