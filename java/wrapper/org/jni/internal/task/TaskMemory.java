package org.jni.internal.task;

import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.internal.bridge.Message;
import org.jni.internal.load.LibrarySearch;

/** The facts from which Rust works out how much memory it may take outside the heap. */
@InterfaceAudience.Private
public final class TaskMemory {
  public static final String RESERVE = "rust.memory.reserve.mb";

  private static final int LARGEST_SORT_MB = 2047;

  private TaskMemory() {}

  /** The megabytes that the job reserves in each task, for its own allocations in Rust. */
  public static int reserve(Configuration conf) {
    String value = conf.getTrimmed(RESERVE, "0");
    if (!value.matches("\\d{1,9}")) {
      throw new IllegalArgumentException(
          RESERVE + " must be a whole number of megabytes, not \"" + value + "\"");
    }
    return Integer.parseInt(value);
  }

  /** For the task that runs in this JVM. */
  static Message here(JobConf job, TaskType type) {
    int sortMb = job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    if (sortMb < 1 || sortMb > LARGEST_SORT_MB) {
      throw new IllegalArgumentException("Invalid \"" + MRJobConfig.IO_SORT_MB + "\": " + sortMb);
    }
    return new Message()
        .with("sort.mb", sortMb)
        .with("container", LibrarySearch.inContainer() ? container(job, type) : null);
  }

  private static Message container(JobConf job, TaskType type) {
    long heap = Runtime.getRuntime().maxMemory() >> 20;
    long size = job.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
    if (!job.getBoolean("mapreduce.task.uberized", false)) {
      size = job.getMemoryRequired(type);
      // Some collectors leave a survivor space out of maxMemory().
      heap = Math.max(heap, JobConf.parseMaximumHeapSizeMB(job.getTaskJavaOpts(type)));
    }
    return new Message()
        .with("size.mb", size)
        .with("heap.mb", heap)
        .with("reserved.mb", reserve(job))
        .with("heap.may.fill", type != TaskType.MAP || !Fronts.hasRustMapper(job));
  }
}
