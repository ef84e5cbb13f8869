package org.jni;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.read.ReduceInput;
import org.jni.task.Host;
import org.jni.task.Routes;
import org.jni.write.TaskOutput;

/**
 * Runs the reducer of the Rust job that the setting {@value #JOB} names, or as a combiner that
 * job's fold. {@link RustJob} sets it up.
 */
public final class RustReducer<K1, V1, K2, V2> extends Reducer<K1, V1, K2, V2> {
  /** The setting that names the Rust job. */
  public static final String JOB = "rust.reducer";

  /** Hadoop calls this. */
  public RustReducer() {}

  /** Whether only Hadoop's grouping comparator can tell the groups. */
  static boolean needsJavaGrouping(JobConf conf, JobInfo job) {
    return job.groups
        ? conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null
        : !Routes.groupsEqualBytes(conf);
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    JobConf conf = Routes.jobConf(context.getConfiguration());
    JobInfo job = JobCheck.job(conf, JOB);
    boolean isCombiner = context.getTaskAttemptID().getTaskType() == TaskType.MAP;
    boolean isTasksOwn =
        !isCombiner && JobCheck.isClass(context::getReducerClass, RustReducer.class);
    boolean marksGroups = !isCombiner && needsJavaGrouping(conf, job);
    Host host = new Host(context);
    boolean hasSucceeded = false;
    // Hadoop does not close the shuffle when a reducer fails.
    try (RustShuffle<?, ?> raw =
        isTasksOwn ? RustShuffle.OF_TASK.take(context.getTaskAttemptID()) : null) {
      JobCheck.checkReducer(conf, job, isTasksOwn);
      TaskOutput output =
          new TaskOutput(context, isCombiner ? job.shuffleTypes : job.outputTypes, isTasksOwn);
      if (raw != null) {
        Routes.count(context, "RAW_REDUCE_TASKS");
      }
      long cursor = raw == null ? 0 : raw.merged().enter();
      try {
        ReduceInput input = raw == null ? new ReduceInput(context, marksGroups) : null;
        JNITest.reduce(
            job.name(),
            isCombiner,
            host,
            cursor,
            input,
            marksGroups,
            output.sink,
            output.separator);
      } finally {
        if (raw != null) {
          raw.merged().exit();
        }
      }
      hasSucceeded = true;
    } finally {
      host.closeOutputs(hasSucceeded);
    }
  }
}
