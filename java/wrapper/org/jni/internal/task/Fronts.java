package org.jni.internal.task;

import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The public classes and settings through which Hadoop reaches Rust. They lie above, so by name.
 */
@InterfaceAudience.Private
public final class Fronts {
  public static final String MAPPER = "org.jni.RustMapper";
  public static final String REDUCER = "org.jni.RustReducer";
  public static final String COLLECTOR = "org.jni.RustCollector";
  public static final String SHUFFLE = "org.jni.RustShuffle";
  public static final String WHOLE_FILES = "org.jni.WholeFileInputFormat";

  /** Each of these names the Rust job that a step of the Hadoop job runs. */
  public static final String MAPPER_JOB = "rust.mapper";

  public static final String REDUCER_JOB = "rust.reducer";
  public static final String PARTITIONER_JOB = "rust.partitioner";
  public static final String COMPARATOR_JOB = "rust.comparator";

  private Fronts() {}

  public static boolean hasRustMapper(Configuration conf) {
    return MAPPER.equals(conf.getTrimmed(MRJobConfig.MAP_CLASS_ATTR));
  }

  public static boolean hasRustReducer(Configuration conf) {
    return reducers(conf) > 0 && REDUCER.equals(conf.getTrimmed(MRJobConfig.REDUCE_CLASS_ATTR));
  }

  public static int reducers(Configuration conf) {
    return conf.getInt(MRJobConfig.NUM_REDUCES, 1);
  }

  /** Moves a value to another setting, with what is known of its origin. */
  public static void move(Configuration conf, String from, String to) {
    String[] sources = conf.getPropertySources(from);
    conf.unset(to);
    if (conf.getRaw(from) != null) {
      conf.set(to, conf.getRaw(from), sources == null ? null : sources[0]);
    }
  }

  /** A task's settings. Only a chained mapper or reducer has ones that are no JobConf. */
  public static JobConf jobConf(Configuration conf) {
    return conf instanceof JobConf ? (JobConf) conf : new JobConf(conf);
  }
}
