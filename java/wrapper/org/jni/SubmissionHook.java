package org.jni;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/**
 * Checks a job as it is submitted. Hadoop has no hook for that, but it hands the final settings to
 * the input's path filter. This one filters nothing. A job that has a filter of its own, or no file
 * input, meets the same checks in its first task.
 */
final class SubmissionHook extends Configured implements PathFilter {
  @Override
  public void setConf(Configuration conf) {
    super.setConf(conf);
    try {
      if (conf != null) {
        RustJob.settle(conf, true);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public boolean accept(Path path) {
    return true;
  }
}
