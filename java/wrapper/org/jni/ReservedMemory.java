package org.jni;

import org.apache.hadoop.conf.Configuration;
import org.jni.internal.job.HeapReserve;
import org.jni.internal.task.TaskMemory;

/**
 * Makes room in each YARN container for what the job's own Rust code allocates, by taking {@value
 * #SETTING} megabytes from the Java heap. The container keeps its size.
 *
 * <p>{@link RustJob} applies the setting. A driver whose tasks only call {@link RustFunction} calls
 * {@link #apply} itself.
 */
public final class ReservedMemory {
  /** The setting that gives the megabytes. */
  public static final String SETTING = TaskMemory.RESERVE;

  private ReservedMemory() {}

  /** Call it before submitting, once the job's memory is set. Repeating it reserves no more. */
  public static void apply(Configuration conf) {
    HeapReserve.apply(conf);
  }
}
