package org.jni;

import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Sends the JVM's report of a crash in native code to the task's logs. Left alone, the JVM writes
 * it into the container's working directory, which YARN deletes.
 *
 * <p>{@link RustJob} does this. A driver whose tasks only call {@link RustFunction} calls {@link
 * #keep} itself.
 */
public final class CrashReports {
  private static final String OPTION = "-XX:ErrorFile=";

  private CrashReports() {}

  /** Call it before submitting. It can be repeated. */
  public static void keep(Configuration conf) {
    // Hadoop puts these options before the job's own, which may be set later and still win.
    String taskDefault = MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;
    addOption(conf, MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, taskDefault);
    addOption(conf, MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, taskDefault);
    // Uber tasks run in the application master.
    addOption(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "");
  }

  private static void addOption(Configuration conf, String key, String unset) {
    String options = Objects.toString(conf.getRaw(key), unset);
    if (!options.contains(OPTION)) {
      conf.set(key, options + " " + OPTION + "<LOG_DIR>/hs_err_pid%p.log");
    }
  }
}
