package org.jni.launcher;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jni.internal.job.Settings;
import org.jni.internal.task.RouteCounters;

/** A job that a driver has submitted, and what its counters say that Rust did in it. */
final class AcceleratedJob {
  private static final int PATIENCE_MILLIS = 5000;

  private final JobID id;
  private final Configuration conf;

  /** Only the runner of a local job knows of it. Null on a cluster. */
  private final ClientProtocol localRunner;

  AcceleratedJob(JobID id, Configuration conf, ClientProtocol client) {
    this.id = id;
    this.conf = new Configuration(conf);
    localRunner = Settings.isLocal(conf) ? client : null;
  }

  String describe() {
    String name = conf.get(MRJobConfig.JOB_NAME, "").trim().replaceAll("\\s+", " ");
    String title = id + (name.isEmpty() ? "" : " (" + name + ")") + ": ";
    try {
      return title
          + (localRunner == null
              ? askCluster()
              : outcome(localRunner.getJobStatus(id), localRunner.getJobCounters(id)));
    } catch (IOException | InterruptedException | RuntimeException e) {
      return title + "its counters could not be read: " + Reason.of(e);
    }
  }

  /** The driver may have closed its own client. This one gives up soon on a server that is down. */
  private String askCluster() throws IOException, InterruptedException {
    conf.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, PATIENCE_MILLIS);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, PATIENCE_MILLIS / 5);
    Cluster cluster = new Cluster(conf);
    try {
      Job job = cluster.getJob(id);
      if (job == null) {
        throw new IOException("the cluster has forgotten the job");
      }
      return outcome(job.getStatus(), job.getCounters());
    } finally {
      cluster.close();
    }
  }

  private String outcome(JobStatus status, Counters counters) throws IOException {
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      return status.isJobComplete() ? "it did not succeed" : "it had not ended when the driver did";
    } else if (counters == null || counters.countCounters() == 0) {
      throw new IOException("the cluster has kept none");
    }
    int maps = conf.getInt(MRJobConfig.NUM_MAPS, 0);
    int reduces = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    long sorted = tasks(counters, RouteCounters.SORT);
    long merged = tasks(counters, RouteCounters.MERGE);
    String lines = linesInBlocks(counters);
    if (reduces == 0) {
      return "Rust had nothing to sort, since the job has no reducers" + lines;
    } else if (sorted + merged == 0) {
      return "Rust sorted and merged nothing" + lines + whereToReadWhy();
    }
    return String.format(
            Locale.ROOT,
            "Rust sorted in %d of %d map tasks, merged in %d of %d reduce tasks",
            sorted,
            maps,
            merged,
            reduces)
        + lines
        + (sorted < maps || merged < reduces ? whereToReadWhy() : "");
  }

  /** The wrapper does this for Java code even without a library. */
  private static String linesInBlocks(Counters counters) {
    long read = tasks(counters, RouteCounters.READ);
    long wrote = tasks(counters, RouteCounters.WRITE);
    return read + wrote == 0
        ? ""
        : ". Tasks with lines in blocks: " + read + " read, " + wrote + " wrote";
  }

  private static long tasks(Counters counters, String route) {
    Counter counter = counters.getGroup(RouteCounters.GROUP).findCounter(route, false);
    return counter == null ? 0 : counter.getValue();
  }

  private String whereToReadWhy() {
    String log =
        localRunner != null
            ? "the log above"
            : "`yarn logs -applicationId " + id.toString().replace("job_", "application_") + "`";
    return ". For the reason, look for \"leaves this task\" in " + log;
  }
}
