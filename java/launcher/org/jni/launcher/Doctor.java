package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.jni.NativeLibrary;
import org.jni.ReservedMemory;
import org.jni.internal.bridge.Description;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.job.Settings;
import org.jni.internal.load.Library;
import org.jni.internal.load.LibrarySearch;

/** The {@code doctor} command: says what a job would run with, and what to fix. */
final class Doctor {
  private static final String OLDEST_HADOOP = "3.3.6";

  /** Below this, the JVM's own needs leave Rust next to nothing. */
  private static final int TIGHT_MB = 150;

  private final JobConf conf;
  private final PrintStream out;
  private final List<String> errors = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private Doctor(Configuration conf, PrintStream out) {
    this.conf = new JobConf(conf);
    this.out = out;
  }

  /** Returns the exit status: 1 if no job could run, and 0 if there are only warnings. */
  static int run(Configuration conf, PrintStream out) throws IOException {
    Doctor doctor = new Doctor(conf, out);
    doctor.checkVersions();
    doctor.checkLibrary();
    doctor.checkCluster();
    return doctor.conclude();
  }

  private void checkVersions() throws IOException {
    String hadoop = VersionInfo.getVersion();
    show(
        "Java",
        "%s, %s, %s",
        System.getProperty("java.version"),
        LibrarySearch.thisMachine(),
        System.getProperty("java.home"));
    show("Hadoop", "%s", hadoop);
    show(
        "Jar",
        "%s, release %s, bridge version %d",
        Installation.jar(),
        Installation.version(),
        NativeLibrary.bridgeVersion());
    if (VersionUtil.compareVersions(hadoop, OLDEST_HADOOP) < 0) {
      warnings.add("Hadoop " + hadoop + " is untested. Use " + OLDEST_HADOOP + " or later");
    }
  }

  private void checkLibrary() {
    try {
      Library installed = new LibrarySearch(conf).findInstalled();
      show("Installed", "%s", installed == null ? "none" : installed + ", " + installed.checksum());
    } catch (IOException e) {
      warnings.add("the installed library is unreadable: " + Reason.of(e));
    }
    try {
      Description exports = Libraries.load(conf).description;
      show("Library", "%s", NativeLibrary.describeLoaded());
      show("Exports", "jobs: %d, functions: %d", exports.jobs.size(), exports.functions.size());
      checkNeeds(new LibrarySearch(conf).find().file());
    } catch (IOException e) {
      errors.add(e.getMessage());
    }
  }

  private void checkNeeds(File library) throws IOException {
    if (library != null && System.getProperty("os.name").equals("Linux")) {
      LibraryNeeds needs = LibraryNeeds.of(library);
      show("Needs", "%s", needs);
      if (!Settings.isLocal(conf)) {
        warnings.addAll(needs.warnings());
      }
    }
  }

  private void checkCluster() {
    String where = Settings.isLocal(conf) ? "in this JVM" : "on YARN";
    show("Jobs run", "%s, with files on %s", where, FileSystem.getDefaultUri(conf));
    if (Settings.isLocal(conf)) {
      return;
    }
    try {
      ReservedMemory.apply(conf);
    } catch (IllegalArgumentException e) {
      errors.add(e.getMessage());
    }
    checkTasks(TaskType.MAP, MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS);
    checkTasks(TaskType.REDUCE, MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_JAVA_OPTS);
    String environment = conf.getRaw(MRJobConfig.MAPRED_ADMIN_USER_ENV);
    if (environment != null && !environment.contains("lib/native")) {
      warnings.add(
          MRJobConfig.MAPRED_ADMIN_USER_ENV
              + " hides an installed library from tasks. Add"
              + " LD_LIBRARY_PATH=$HADOOP_COMMON_HOME/lib/native to it");
    }
  }

  private void checkTasks(TaskType type, String containerKey, String optionsKey) {
    String options = conf.getTaskJavaOpts(type);
    int container = conf.getMemoryRequired(type);
    int heap = JobConf.parseMaximumHeapSizeMB(options);
    String tasks = type.name().toLowerCase(Locale.ROOT) + " tasks";
    show("Memory", "%s have %d MB, of which the heap is %d MB", tasks, container, heap);
    if (container - heap < TIGHT_MB) {
      warnings.add(
          String.format(
              "%s have under %d MB outside the heap, so YARN may kill them. Raise %s or lower -Xmx"
                  + " in %s",
              tasks, TIGHT_MB, containerKey, optionsKey));
    }
    if (options.matches(".*-Djava\\.library\\.path=(?!\\S*lib/native).*")) {
      warnings.add(
          String.format(
              "-Djava.library.path hides an installed library from %s. Remove it from %s",
              tasks, optionsKey));
    }
  }

  private int conclude() {
    out.println();
    errors.forEach(error -> out.println("error: " + error));
    warnings.forEach(warning -> out.println("warning: " + warning));
    if (errors.isEmpty() && warnings.isEmpty()) {
      out.println("Nothing to fix.");
    }
    return errors.isEmpty() ? 0 : 1;
  }

  private void show(String topic, String format, Object... values) {
    out.printf("%-10s %s%n", topic, String.format(format, values));
  }
}
