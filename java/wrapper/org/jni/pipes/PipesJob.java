package org.jni.pipes;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.jni.internal.pipes.PipesSetup;

/**
 * Makes a Hadoop job run a Rust job in a Pipes executable, locally or on YARN. Unlike {@code hadoop
 * pipes}, it applies the job's own settings and keeps the class of each key and value.
 */
public final class PipesJob {
  private PipesJob() {}

  /**
   * Call it once the other settings are made. A job with several inputs takes one input path for
   * each, in the order of the job's declaration.
   *
   * @param executable a local file, which is uploaded if the job runs on a cluster
   */
  public static void configure(Job job, File executable, String name) throws IOException {
    PipesSetup.configure(job, executable, name);
  }
}
