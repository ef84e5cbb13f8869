package org.jni.task;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.ReservedMemory;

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
      long container =
          job.getBoolean("mapreduce.task.uberized", false)
              ? job.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB)
              : job.getMemoryRequired(type);
      long heap = Runtime.getRuntime().maxMemory() >> 20;
      long free = container - heap - ReservedMemory.megabytes(job);
      megabytes = Math.min(megabytes, Math.max(free / 2, SMALLEST_CAP_MB));
    }
    return megabytes << 20;
  }
}
