package org.jni;

import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Makes room in each YARN container for what the job's own Rust code allocates, by taking {@value
 * #SETTING} megabytes from the Java heap. The container keeps its size.
 *
 * <p>{@link RustJob} applies the setting. A driver whose tasks only call {@link RustFunction} calls
 * {@link #apply} itself.
 */
public final class ReservedMemory {
  public static final String SETTING = "rust.memory.reserve.mb";

  private static final int SMALLEST_HEAP_MB = 64;

  /** Marks the options that we add, so that they can be taken back. */
  private static final String MARK = " -D" + SETTING + "=";

  private static final String ADDED_OPTIONS = MARK + "\\d+ -Xmx\\d+m( -Xms\\d+m)?";

  private ReservedMemory() {}

  /** The megabytes that the job reserves in each task. */
  public static int megabytes(Configuration conf) {
    String value = conf.getTrimmed(SETTING, "0");
    if (!value.matches("\\d{1,9}")) {
      throw new IllegalArgumentException(
          SETTING + " must be a whole number of megabytes, not \"" + value + "\"");
    }
    return Integer.parseInt(value);
  }

  /** Call it before submitting, once the job's memory is set. Repeating it reserves no more. */
  public static void apply(Configuration conf) {
    lowerHeap(conf, TaskType.MAP, MRJobConfig.MAP_JAVA_OPTS, MRJobConfig.MAP_MEMORY_MB);
    lowerHeap(conf, TaskType.REDUCE, MRJobConfig.REDUCE_JAVA_OPTS, MRJobConfig.REDUCE_MEMORY_MB);
  }

  private static void lowerHeap(
      Configuration conf, TaskType type, String optionsKey, String containerKey) {
    String options = conf.getRaw(optionsKey);
    if (options == null) {
      options = Objects.toString(conf.getRaw("mapred.child.java.opts"), "");
    } else {
      options = options.replaceAll(ADDED_OPTIONS, "");
      conf.set(optionsKey, options);
    }
    int reserved = megabytes(conf);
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
    conf.setInt(containerKey, job.getMemoryRequired(type));
    // The JVM refuses to start with an initial heap above the maximum.
    String initial = options.contains("-Xms") ? " -Xms" + lowered + "m" : "";
    conf.set(optionsKey, options + MARK + reserved + " -Xmx" + lowered + "m" + initial);
  }
}
