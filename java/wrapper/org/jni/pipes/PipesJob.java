package org.jni.pipes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.pipes.Submitter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.Exports;
import org.jni.JobInfo;
import org.jni.ReservedMemory;
import org.jni.RustJob;
import org.jni.WholeFileInputFormat;
import org.jni.io.Types;
import org.jni.load.ShippedFiles;

/**
 * Makes a Hadoop job run a Rust job in a Pipes executable, locally or on YARN. Unlike {@code hadoop
 * pipes}, it applies the job's own settings and keeps the class of each key and value.
 */
public final class PipesJob {
  static final String STOCK_PACKAGE = "org.apache.hadoop.mapred.pipes.";

  private static final String LINK = "hadoop-jni-pipes";

  private PipesJob() {}

  /**
   * Call it once the other settings are made. A job with several inputs takes one input path for
   * each, in the order of {@link JobInfo#inputs}.
   *
   * @param executable a local file, which is uploaded if the job runs on a cluster
   */
  public static JobInfo configure(Job job, File executable, String name) throws IOException {
    JobConf conf = (JobConf) job.getConfiguration();
    JobInfo rust = describe(executable).job(name);
    if (rust.inputs().isEmpty()) {
      throw new IllegalArgumentException("Rust job " + name + " has no mapper");
    }
    RustJob.applySettings(conf, rust);
    conf.set("rust.pipes.job", name);
    conf.setBoolean("rust.pipes.configured", true);
    setClasses(conf, rust);
    useOldApi(conf);
    hookPipesIn(conf);
    ReservedMemory.apply(conf);
    if (Child.isLocal(conf)) {
      conf.set(Child.EXECUTABLE, executable.getAbsolutePath());
    } else {
      ShippedFiles.add(conf, executable, LINK);
      conf.set(Child.EXECUTABLE, LINK);
    }
    return rust;
  }

  /**
   * This also shows that the executable starts. A task would wait for ever on one that does not.
   */
  private static Exports describe(File executable) throws IOException {
    Process process =
        new ProcessBuilder(executable.getAbsolutePath(), "--describe")
            .redirectError(Redirect.INHERIT)
            .start();
    process.getOutputStream().close();
    try (InputStream in = process.getInputStream();
        DataOutputBuffer out = new DataOutputBuffer()) {
      IOUtils.copyBytes(in, out, 4096);
      String description = new String(out.getData(), 0, out.getLength(), UTF_8);
      if (process.waitFor() != 0 || !description.startsWith("job\0")) {
        throw new IOException(executable + " is not a hadoop-jni Pipes executable with jobs");
      }
      return Exports.parse(description);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted while " + executable + " listed its jobs");
    }
  }

  private static void setClasses(JobConf conf, JobInfo rust) {
    Types shuffle = rust.shuffleTypes();
    Types output = conf.getNumReduceTasks() == 0 ? shuffle : rust.outputTypes();
    conf.setMapOutputKeyClass(Types.load(shuffle.key, conf));
    conf.setMapOutputValueClass(Types.load(shuffle.value, conf));
    conf.setOutputKeyClass(Types.load(output.key, conf));
    conf.setOutputValueClass(Types.load(output.value, conf));
  }

  private static void useOldApi(JobConf conf) {
    conf.setUseNewMapper(false);
    conf.setUseNewReducer(false);
    moveToOldApi(conf, MRJobConfig.INPUT_FORMAT_CLASS_ATTR, "mapred.input.format.class");
    moveToOldApi(conf, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, "mapred.output.format.class");
    moveToOldApi(conf, MRJobConfig.PARTITIONER_CLASS_ATTR, "mapred.partitioner.class");
    // The old API would cut even a small input in two.
    if (conf.getNumMapTasks() == 2) {
      conf.setNumMapTasks(1);
    }
  }

  private static void moveToOldApi(JobConf conf, String newKey, String oldKey) {
    String name = conf.getTrimmed(newKey);
    conf.unset(newKey);
    if (name != null && conf.get(oldKey) == null) {
      conf.set(oldKey, oldTwin(conf, name, oldKey));
    }
  }

  private static String oldTwin(JobConf conf, String name, String oldKey) {
    if (name.equals(WholeFileInputFormat.class.getName())) {
      return WholeFiles.class.getName();
    }
    for (String oldPackage : new String[] {"mapred.", "mapred.lib."}) {
      String twin =
          name.replaceFirst("(?<=^org\\.apache\\.hadoop\\.)mapreduce\\..*\\.", oldPackage);
      if (!twin.equals(name) && conf.getClassByNameOrNull(twin) != null) {
        return twin;
      }
    }
    throw new IllegalArgumentException(
        "Pipes is on Hadoop's old API and cannot use " + name + ". Name a class in " + oldKey);
  }

  /** What Hadoop's Submitter does, which cannot be had without submitting. */
  private static void hookPipesIn(JobConf conf) {
    Submitter.setIsJavaRecordReader(conf, true);
    Submitter.setIsJavaRecordWriter(conf, true);
    conf.setMapRunnerClass(ChildMapRunner.class);
    if (!Submitter.getIsJavaReducer(conf)) {
      conf.setReducerClass(ChildReducer.class);
    }
    conf.set(Submitter.PARTITIONER, conf.getPartitionerClass().getName());
    conf.set("mapred.partitioner.class", STOCK_PACKAGE + "PipesPartitioner");
    // An uber task has no job token, which is the child's secret.
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
  }
}
