package org.jni;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jni.io.Types;
import org.jni.read.InputsFormat;

/**
 * Makes a Hadoop job run a Rust job, or one side of it.
 *
 * <pre>{@code
 * Job job = Job.getInstance(conf);
 * RustJob.configure(job, "wordcount");
 * FileInputFormat.addInputPath(job, in);
 * FileOutputFormat.setOutputPath(job, out);
 * job.waitForCompletion(true);
 * }</pre>
 *
 * <p>What the driver sets itself, before or after, stays. An unknown name, or types that do not
 * fit, throw IllegalArgumentException here or when the job is submitted.
 */
public final class RustJob {
  /** Marks the settings made here, to tell them from the driver's. */
  private static final String SOURCE = "hadoop-jni";

  private RustJob() {}

  /** Runs both sides in Rust, with the formats and settings that the Rust job asks for. */
  public static void configure(Job job, String name) throws IOException {
    Configuration conf = job.getConfiguration();
    JobInfo rust = Exports.load(conf).job(name);
    applySettings(conf, rust);
    setMapper(job, rust);
    setReducer(job, rust);
    finish(conf, rust);
  }

  /** Runs the Rust job's mapper, fold and partitioner. The reducer and the formats are yours. */
  public static void configureMapper(Job job, String name) throws IOException {
    JobInfo rust = Exports.load(job.getConfiguration()).job(name);
    setMapper(job, rust);
    finish(job.getConfiguration(), rust);
  }

  /** Runs the Rust job's reducer and partitioner, and its fold as the combiner of your mapper. */
  public static void configureReducer(Job job, String name) throws IOException {
    JobInfo rust = Exports.load(job.getConfiguration()).job(name);
    setReducer(job, rust);
    finish(job.getConfiguration(), rust);
  }

  /** Adds files to the input {@code name} of a job with several, in the job's input format. */
  public static void addInput(Job job, String name, Path path) throws IOException {
    InputsFormat.add(job, name, path, null);
  }

  /** Adds files to the input {@code name} of a job with several, in a format of their own. */
  public static void addInput(
      Job job, String name, Path path, Class<? extends FileInputFormat<?, ?>> format)
      throws IOException {
    InputsFormat.add(job, name, path, format);
  }

  /** Makes the settings that a Rust job asks for, but for those that the driver has made. */
  public static void applySettings(Configuration conf, JobInfo rust) {
    rust.settings.forEach(
        (key, value) -> suggest(conf, InputsFormat.currentName(key, conf), value));
  }

  private static void setMapper(Job job, JobInfo rust) {
    if (rust.inputTypes.isEmpty()) {
      throw new IllegalArgumentException(
          "Rust job " + rust.name() + " has no mapper. Use RustJob.configureReducer");
    }
    job.setMapperClass(RustMapper.class);
    job.getConfiguration().set(RustMapper.JOB, rust.name());
  }

  private static void setReducer(Job job, JobInfo rust) {
    job.setReducerClass(RustReducer.class);
    job.getConfiguration().set(RustReducer.JOB, rust.name());
    replaceStock(
        job.getConfiguration(), MRConfig.SHUFFLE_CONSUMER_PLUGIN, Shuffle.class, RustShuffle.class);
  }

  private static void finish(Configuration conf, JobInfo rust) throws IOException {
    if (rust.partitions) {
      suggest(conf, MRJobConfig.PARTITIONER_CLASS_ATTR, RustPartitioner.class.getName());
      conf.set(RustPartitioner.JOB, rust.name());
    }
    replaceStock(
        conf,
        MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
        MapTask.MapOutputBuffer.class,
        RustCollector.class);
    if (conf.get(FileInputFormat.PATHFILTER_CLASS) == null) {
      conf.set(FileInputFormat.PATHFILTER_CLASS, SubmissionHook.class.getName());
    }
    settle(conf, false);
  }

  /** Makes the settings that depend on others, which the driver may change until it submits. */
  static void settle(Configuration conf, boolean isSubmitting) throws IOException {
    JobInfo mapper = JobCheck.hasRustMapper(conf) ? JobCheck.job(conf, RustMapper.JOB) : null;
    JobInfo reducer = JobCheck.hasRustReducer(conf) ? JobCheck.job(conf, RustReducer.JOB) : null;
    if (mapper == null && reducer == null) {
      return;
    }
    Types shuffle = (mapper != null ? mapper : reducer).shuffleTypes;
    Types output = reducer != null ? reducer.outputTypes : shuffle;
    suggest(conf, MRJobConfig.MAP_OUTPUT_KEY_CLASS, shuffle.key);
    suggest(conf, MRJobConfig.MAP_OUTPUT_VALUE_CLASS, shuffle.value);
    suggest(conf, MRJobConfig.OUTPUT_KEY_CLASS, output.key);
    suggest(conf, MRJobConfig.OUTPUT_VALUE_CLASS, output.value);
    if (!isUsers(conf, MRJobConfig.COMBINE_CLASS_ATTR)) {
      conf.unset(MRJobConfig.COMBINE_CLASS_ATTR);
      if (mapper == null && reducer.folds) {
        suggest(conf, MRJobConfig.COMBINE_CLASS_ATTR, RustReducer.class.getName());
      }
    }
    ReservedMemory.apply(conf);
    CrashReports.keep(conf);
    if (isSubmitting && mapper != null) {
      JobCheck.checkMapper(conf, mapper);
      if (JobCheck.reducers(conf) == 0) {
        JobCheck.requireOutputTypes(conf, mapper, shuffle);
      }
    }
    if (isSubmitting && reducer != null) {
      JobCheck.checkReducer(conf, reducer, true);
    }
  }

  /** A cluster with a collector or shuffle of its own keeps it. */
  private static void replaceStock(Configuration conf, String key, Class<?> stock, Class<?> ours) {
    if (conf.getTrimmed(key, stock.getName()).equals(stock.getName())) {
      suggest(conf, key, ours.getName());
    }
  }

  private static void suggest(Configuration conf, String key, String value) {
    if (!isUsers(conf, key)) {
      conf.set(key, value, SOURCE);
    }
  }

  /** Whether the driver or the command line made a setting, and no file of defaults. */
  private static boolean isUsers(Configuration conf, String key) {
    String[] sources = conf.get(key) == null ? null : conf.getPropertySources(key);
    return sources != null
        && !sources[0].equals(SOURCE)
        && !sources[0].endsWith("-default.xml")
        && !sources[0].endsWith("-site.xml");
  }
}
