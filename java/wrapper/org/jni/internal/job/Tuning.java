package org.jni.internal.job;

import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.internal.task.Fronts;
import org.jni.internal.task.PlannedInputFormat;
import org.jni.internal.task.TaskMemory;

/**
 * Replaces those of Hadoop's defaults that were made for jobs of many minutes. What the user, the
 * Rust job or the site has set stays.
 */
@InterfaceAudience.Private
public final class Tuning {
  private static final String SETTING = "rust.tune";

  /** They hold for one submission, since the next job on this configuration may be a large one. */
  private static final String[] UBER = {
    MRJobConfig.JOB_UBERTASK_ENABLE,
    MRJobConfig.JOB_UBERTASK_MAXMAPS,
    MRJobConfig.JOB_UBERTASK_MAXBYTES
  };

  private Tuning() {}

  static boolean isOn(Configuration conf) {
    return conf.getBoolean(SETTING, true);
  }

  /** For a job that is being submitted. */
  static void apply(Configuration conf) {
    if (!isOn(conf)) {
      return;
    }
    if (!Settings.isLocal(conf)) {
      Settings.setDefault(conf, Job.COMPLETION_POLL_INTERVAL_KEY, 200);
      Settings.setDefault(conf, Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 200);
      Settings.setDefault(conf, MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, 250);
      // Rust's merge is quick, so an early reducer would only keep a container from the maps.
      Settings.setDefault(conf, MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 0.8);
    }
    if (Fronts.hasRustMapper(conf)) {
      PlannedInputFormat.onNextSplits(conf, (job, splits) -> new TaskSizes(job).choose(splits));
    }
  }

  static void takeBack(Configuration conf) {
    PlannedInputFormat.onNextSplits(conf, null);
    Stream.of(UBER).forEach(key -> Settings.takeBack(conf, key));
  }

  /** A job that forbids second attempts may have a mapper that acts on the world. */
  static boolean mayRunTwice(Configuration conf) {
    return conf.getInt(MRJobConfig.MAP_MAX_ATTEMPTS, 4) > 1
        && (conf.getBoolean(MRJobConfig.MAP_SPECULATIVE, true)
            || !Settings.isJobs(conf, MRJobConfig.MAP_SPECULATIVE));
  }

  /** The application master has none of what a job sets for its tasks' JVMs. */
  static boolean mayUseUberMode(JobConf conf) {
    int reducers = Fronts.reducers(conf);
    return (reducers == 0 || reducers == 1 && Fronts.hasRustReducer(conf))
        && Stream.of(UBER).noneMatch(key -> Settings.isChosen(conf, key))
        && TaskMemory.reserve(conf) == 0
        && !JvmOptions.tasksHaveTheirOwn(conf)
        && Stream.of(TaskType.MAP, TaskType.REDUCE)
            .limit(1 + reducers)
            .noneMatch(kind -> needsContainers(conf, kind));
  }

  /**
   * Whether such tasks count on their retries, on certain nodes, or on more than the master has.
   */
  private static boolean needsContainers(JobConf conf, TaskType kind) {
    String prefix = kind == TaskType.MAP ? "mapreduce.map." : "mapreduce.reduce.";
    return conf.getMemoryRequired(kind) > conf.getInt(MRJobConfig.MR_AM_VMEM_MB, 0)
        || conf.getInt(prefix + "cpu.vcores", 1) > conf.getInt(MRJobConfig.MR_AM_CPU_VCORES, 1)
        || Settings.isChosen(conf, prefix + "maxattempts")
        || conf.getInt(prefix + "failures.maxpercent", 0) > 0
        || conf.get(prefix + "node-label-expression") != null
        || !conf.getPropsWithPrefix(prefix + "resource.").isEmpty();
  }

  static void useUberMode(Configuration conf, int maps, long bytes) {
    Object[] values = {true, maps, bytes};
    for (int index = 0; index < UBER.length; index++) {
      Settings.apply(conf, UBER[index], values[index].toString());
    }
  }
}
