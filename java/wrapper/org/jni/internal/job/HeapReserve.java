package org.jni.internal.job;

import java.util.Objects;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.internal.task.TaskMemory;

/** Takes the memory that a job reserves for Rust from the heap of each task. */
@InterfaceAudience.Private
public final class HeapReserve {
  private static final String SETTING = TaskMemory.RESERVE;
  private static final int SMALLEST_HEAP_MB = 64;

  /** Marks the options that we add, for when the driver has added its own to them. */
  private static final String MARK = " -D" + SETTING + "=";

  private static final String ADDED_OPTIONS = MARK + "\\d+ -Xmx\\d+m( -Xms\\d+m)?";

  private HeapReserve() {}

  /** Repeating it reserves no more. */
  public static void apply(Configuration conf) {
    lowerHeap(conf, TaskType.MAP, MRJobConfig.MAP_JAVA_OPTS, MRJobConfig.MAP_MEMORY_MB);
    lowerHeap(conf, TaskType.REDUCE, MRJobConfig.REDUCE_JAVA_OPTS, MRJobConfig.REDUCE_MEMORY_MB);
  }

  private static void lowerHeap(
      Configuration conf, TaskType type, String optionsKey, String containerKey) {
    Settings.takeBack(conf, optionsKey);
    Settings.takeBack(conf, containerKey);
    String options =
        Objects.toString(
            conf.getRaw(optionsKey), Objects.toString(conf.getRaw("mapred.child.java.opts"), ""));
    if (options.contains(MARK)) {
      options = options.replaceAll(ADDED_OPTIONS, "");
      conf.set(optionsKey, options);
    }
    int reserved = TaskMemory.reserve(conf);
    if (reserved == 0) {
      return;
    }
    JobConf job = new JobConf(conf);
    int heap = JobConf.parseMaximumHeapSizeMB(job.getTaskJavaOpts(type));
    int lowered = heap - reserved;
    if (lowered < SMALLEST_HEAP_MB) {
      throw new IllegalArgumentException(
          String.format(
              "%s=%d leaves less than %d MB of a %d MB heap. Raise %s",
              SETTING, reserved, SMALLEST_HEAP_MB, heap, containerKey));
    }
    // Hadoop sizes a container from its heap unless told otherwise.
    Settings.apply(conf, containerKey, Integer.toString(job.getMemoryRequired(type)));
    // The JVM refuses to start with an initial heap above the maximum.
    String initial = options.contains("-Xms") ? " -Xms" + lowered + "m" : "";
    Settings.apply(conf, optionsKey, options + MARK + reserved + " -Xmx" + lowered + "m" + initial);
  }
}
