package org.jni.internal.job;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.load.Library;
import org.jni.internal.load.LibrarySearch;
import org.jni.internal.read.Inputs;
import org.jni.internal.task.Fronts;
import org.jni.internal.task.JavaSteps;
import org.jni.internal.task.PlannedInputFormat;
import org.slf4j.LoggerFactory;

/** The one switch that gives an unchanged Java job all that Rust can do for it. */
@InterfaceAudience.Private
public final class Acceleration {
  /** Marks a job, so that the copy which the old API submits is accelerated too. */
  private static final String SETTING = "rust.accelerate";

  /** Is told of each job that has been submitted. */
  public interface Listener {
    void submitted(JobID job, Configuration conf, ClientProtocol client);
  }

  private static volatile Listener listener;
  private static volatile File wrapperJar;

  private Acceleration() {}

  /** Accelerates one job. The rest is done as it is submitted, when its classes are final. */
  public static void job(Configuration conf) throws IOException {
    Submission.install();
    conf.setBoolean(SETTING, true);
    replaceSort(conf);
  }

  /**
   * Accelerates every job that this JVM submits from now on.
   *
   * @param wrapper the jar that tasks get, since {@code hadoop jar} runs an unpacked copy of it
   */
  public static void everyJob(File wrapper, Listener told) {
    wrapperJar = wrapper;
    listener = told;
    Submission.install();
  }

  static boolean isOn(Configuration conf) {
    return conf.getBoolean(SETTING, listener != null);
  }

  static void submit(Configuration conf) throws IOException, InterruptedException {
    replaceSort(conf);
    standInFrontOfSteps(Fronts.jobConf(conf));
    File wrapper = wrapperJar != null ? wrapperJar : Libraries.homeOf(Acceleration.class);
    Shipping.wrapper(conf, wrapper);
    if (!Shipping.library(conf, () -> usualLibrary(conf, wrapper))) {
      LoggerFactory.getLogger(Acceleration.class)
          .warn("The job has no Rust library, so only nodes that have one installed speed it up");
    }
    HeapReserve.apply(conf);
    JvmOptions.add(conf);
  }

  /** An installed library comes first, since it may have the job's functions. */
  private static File usualLibrary(Configuration conf, File wrapper) {
    Library installed = new LibrarySearch(conf).findInstalled();
    try {
      if (installed != null) {
        Libraries.load(conf);
        return installed.file();
      }
    } catch (IOException | LinkageError e) {
      LoggerFactory.getLogger(Acceleration.class)
          .warn("The installed library is passed over: {}", e.toString());
    }
    return Shipping.libraryBeside(wrapper);
  }

  static void submitted(JobID job, Configuration conf, ClientProtocol client) {
    if (listener != null) {
      listener.submitted(job, conf, client);
    }
  }

  /** Hadoop must still see a chain, which it never runs in uber mode. */
  private static void standInFrontOfSteps(JobConf conf) {
    if (conf.getUseNewMapper()
        && Inputs.formatOf(null, conf) == TextInputFormat.class
        && !isAmong(
            conf.get(MRJobConfig.MAP_CLASS_ATTR), Fronts.MAPPER, ChainMapper.class.getName())) {
      Fronts.move(conf, MRJobConfig.MAP_CLASS_ATTR, JavaSteps.OWN_MAPPER);
      conf.set(MRJobConfig.MAP_CLASS_ATTR, JavaSteps.FastMapper.class.getName());
      PlannedInputFormat.standIn(conf);
    }
    if (conf.getUseNewReducer()
        && conf.getNumReduceTasks() > 0
        && !isAmong(
            conf.get(MRJobConfig.REDUCE_CLASS_ATTR),
            Fronts.REDUCER,
            ChainReducer.class.getName())) {
      Fronts.move(conf, MRJobConfig.REDUCE_CLASS_ATTR, JavaSteps.OWN_REDUCER);
      conf.set(MRJobConfig.REDUCE_CLASS_ATTR, JavaSteps.FastReducer.class.getName());
    }
  }

  private static boolean isAmong(String name, String... names) {
    return Arrays.asList(names).contains(name);
  }

  private static void replaceSort(Configuration conf) {
    JobSetup.useRustSort(conf);
    JobSetup.useRustMerge(conf);
  }
}
