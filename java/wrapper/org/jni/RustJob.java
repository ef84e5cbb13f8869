package org.jni;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jni.internal.job.Acceleration;
import org.jni.internal.job.JobSetup;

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
  private RustJob() {}

  /** Runs both sides in Rust, with the formats and settings that the Rust job asks for. */
  public static void configure(Job job, String name) throws IOException {
    JobSetup.configure(job.getConfiguration(), name, JobSetup.Sides.BOTH);
  }

  /** Runs the Rust job's mapper, fold and partitioner. The reducer and the formats are yours. */
  public static void configureMapper(Job job, String name) throws IOException {
    JobSetup.configure(job.getConfiguration(), name, JobSetup.Sides.MAPPER);
  }

  /** Runs the Rust job's reducer and partitioner, and its fold as the combiner of your mapper. */
  public static void configureReducer(Job job, String name) throws IOException {
    JobSetup.configure(job.getConfiguration(), name, JobSetup.Sides.REDUCER);
  }

  /**
   * Speeds up an unchanged Java job: Rust sorts and merges its records, whatever their classes. It
   * also ships the wrapper and a library to the tasks. Call it at any time before submitting.
   */
  public static void accelerate(Job job) throws IOException {
    Acceleration.job(job.getConfiguration());
  }

  /** The same for a job of Hadoop's old API. */
  public static void accelerate(JobConf job) throws IOException {
    Acceleration.job(job);
  }

  /** Adds files to the input {@code name} of a job with several, in the job's input format. */
  public static void addInput(Job job, String name, Path path) throws IOException {
    addInput(job, name, path, null);
  }

  /** Adds files to the input {@code name} of a job with several, in a format of their own. */
  public static void addInput(
      Job job, String name, Path path, Class<? extends FileInputFormat<?, ?>> format)
      throws IOException {
    JobSetup.addInput(job.getConfiguration(), name, path, format);
  }
}
