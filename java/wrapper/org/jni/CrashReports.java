package org.jni;

import org.apache.hadoop.conf.Configuration;
import org.jni.internal.job.JvmOptions;

/**
 * Sends the JVM's report of a crash in native code to the task's logs. Left alone, the JVM writes
 * it into the container's working directory, which YARN deletes.
 *
 * <p>{@link RustJob} does this. A driver whose tasks only call {@link RustFunction} calls {@link
 * #keep} itself.
 */
public final class CrashReports {
  private CrashReports() {}

  /**
   * Call it before submitting. It also gives the tasks' threads an 8 MB stack. It can be repeated.
   */
  public static void keep(Configuration conf) {
    JvmOptions.add(conf);
  }
}
