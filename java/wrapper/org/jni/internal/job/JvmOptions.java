package org.jni.internal.job;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;
import org.jni.internal.bridge.TaskThread;

/**
 * Gives the JVMs of a job's tasks what native code needs: a large stack, and a place among the
 * task's logs for the report of a crash. It also helps them to start quickly.
 */
@InterfaceAudience.Private
public final class JvmOptions {
  private static final String STACK = "-Xss" + TaskThread.STACK_MB + "m";
  private static final String OPTIONS = STACK + " -XX:ErrorFile=<LOG_DIR>/hs_err_pid%p.log";

  /**
   * Thirty times the usual counts, before the optimizing compiler takes a method. It then leaves
   * alone the code that starts Hadoop, and still gets at once what runs for each record.
   */
  private static final String LATE_COMPILER =
      "-XX:Tier4InvocationThreshold=150000 -XX:Tier4MinInvocationThreshold=18000"
          + " -XX:Tier4CompileThreshold=450000 -XX:Tier4BackEdgeThreshold=1200000";

  private static final String[] TASK_OPTIONS = {
    MRJobConfig.MAP_JAVA_OPTS,
    MRJobConfig.REDUCE_JAVA_OPTS,
    "mapred.child.java.opts",
    MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
    MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS
  };

  private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";
  private static final String LAUNCHER_OPTIONS = "JDK_JAVA_OPTIONS";

  private JvmOptions() {}

  /**
   * They go into the environment, where any option on the command line overrules them. A job that
   * set the Java options would hide those which only the nodes' own site files have.
   */
  public static void add(Configuration conf) {
    String options = Tuning.isOn(conf) ? OPTIONS + " " + LATE_COMPILER : OPTIONS;
    addToTasks(conf, TOOL_OPTIONS, options);
    // Only this one reaches the main thread, from Java 9 on.
    addToTasks(conf, LAUNCHER_OPTIONS, STACK);
    // Uber tasks run in the application master, whose command the client puts together.
    Settings.takeBack(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS);
    prepend(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "", options);
  }

  /** Whether tasks get Java options or an environment that the application master lacks. */
  static boolean tasksHaveTheirOwn(Configuration conf) {
    return Stream.concat(
                Stream.of(TASK_OPTIONS),
                Stream.of(MRJobConfig.MAP_LOG_LEVEL, MRJobConfig.REDUCE_LOG_LEVEL))
            .anyMatch(key -> Settings.isJobs(conf, key))
        || hasOtherOptions(conf)
        || Stream.of(MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV, "mapred.child.env")
            .anyMatch(list -> conf.getRaw(list) != null || hasOtherVariables(conf, list))
        || hasOtherAdminEnvironment(conf);
  }

  /** Those that size or tune a JVM change no result. */
  private static boolean hasOtherOptions(Configuration conf) {
    String masters =
        String.join(
            " ",
            conf.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, ""),
            conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, ""),
            MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS,
            "-server");
    List<String> known = Arrays.asList(masters.split("\\s+"));
    return Stream.of(TASK_OPTIONS)
        .flatMap(key -> Stream.of(conf.get(key, "").trim().split("\\s+")))
        .anyMatch(option -> !option.matches("(-X[Xm].*)?") && !known.contains(option));
  }

  private static boolean hasOtherAdminEnvironment(Configuration conf) {
    String tasks = MRJobConfig.MAPRED_ADMIN_USER_ENV;
    String masters = MRJobConfig.MR_AM_ADMIN_USER_ENV;
    boolean isChosen = Settings.isChosen(conf, tasks) || Settings.isChosen(conf, masters);
    return hasOtherVariables(conf, tasks)
        || isChosen && !conf.get(tasks, "").equals(conf.get(masters));
  }

  private static boolean hasOtherVariables(Configuration conf, String list) {
    List<String> ours = Arrays.asList(STACK, OPTIONS + " " + LATE_COMPILER);
    return !ours.containsAll(conf.getPropsWithPrefix(list + ".").values());
  }

  private static void addToTasks(Configuration conf, String variable, String options) {
    Stream.of(MRJobConfig.MAPRED_ADMIN_USER_ENV, MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV)
        .forEach(list -> Settings.takeBack(conf, list + "." + variable));
    // Hadoop would join the admin's value and the task's with a colon.
    boolean isAdmins = valueIn(conf, MRJobConfig.MAPRED_ADMIN_USER_ENV, variable) != null;
    for (String list :
        isAdmins
            ? new String[] {MRJobConfig.MAPRED_ADMIN_USER_ENV}
            : new String[] {MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV}) {
      prepend(
          conf,
          list + "." + variable,
          Objects.toString(valueIn(conf, list, variable), ""),
          options);
    }
  }

  /** A variable's value in one of Hadoop's settings for the environment, or null. */
  private static String valueIn(Configuration conf, String list, String variable) {
    boolean inherits = conf.getRaw(list) == null && !list.equals(MRJobConfig.MAPRED_ADMIN_USER_ENV);
    String value = conf.getRaw(list + "." + variable);
    for (String entry :
        StringUtils.getTrimmedStrings(conf.getRaw(inherits ? "mapred.child.env" : list))) {
      if (value == null && entry.startsWith(variable + "=")) {
        value = entry.substring(variable.length() + 1).replaceAll("^([\"'])(.*)\\1$", "$2");
      }
    }
    return value;
  }

  private static void prepend(Configuration conf, String key, String unset, String options) {
    String others = Objects.toString(conf.getRaw(key), unset);
    if (!others.contains(options)) {
      Settings.apply(conf, key, (options + " " + others).trim());
    }
  }
}
