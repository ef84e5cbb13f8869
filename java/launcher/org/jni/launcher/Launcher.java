package org.jni.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jni.internal.bridge.Description;
import org.jni.internal.bridge.Libraries;

/** The {@code hadoop-jni} command, and the main class of its jar. */
public final class Launcher {
  private static final String USAGE =
      String.join(
          System.lineSeparator(),
          "Usage: hadoop-jni COMMAND",
          "",
          "  run [OPTION...] JOB IN... OUT    Run a job, locally or on the cluster of"
              + " HADOOP_CONF_DIR",
          "  " + AccelerateCommand.USAGE,
          "                                   Run a Java driver as `hadoop jar` does, with Rust's"
              + " sort",
          "  list [OPTION...]                 Show the library's jobs and functions",
          "  new FOLDER                       Start a crate for your own jobs",
          "  upgrade                          Move this folder's crate to this release",
          "  jar [--host | --arch ARCH,...]   Pack this folder's crate into one jar for `hadoop"
              + " jar`",
          "  doctor [OPTION...]               Check the installation",
          "  classpath                        Print the class path for Java drivers",
          "",
          "Inside a crate, run, list and doctor build that crate and use its library.",
          "",
          "Options:",
          "  -D KEY=VALUE, -conf FILE, -files FILES, -libjars JARS, -archives FILES, -fs URI, -jt"
              + " HOST",
          "              Hadoop's generic options",
          "  --pipes     Run the job in a child process of each task, over Hadoop Pipes",
          "  --verbose   Show Hadoop's log and stack traces");

  private Launcher() {}

  public static void main(String[] args) throws Throwable {
    if (AccelerateCommand.isAskedFor(args)) {
      AccelerateCommand.run(args);
      return;
    }
    List<String> words = new ArrayList<>(Arrays.asList(args));
    boolean verbose = words.removeIf("--verbose"::equals);
    Logs.configure(verbose);
    int status;
    try {
      status = dispatch(words);
    } catch (Exception | Error e) {
      if (verbose) {
        e.printStackTrace();
      }
      status = Console.fail(Reason.of(e));
    }
    // Hadoop leaves threads behind that would keep the JVM alive.
    System.exit(status);
  }

  private static int dispatch(List<String> words) throws Exception {
    if (words.isEmpty()) {
      System.err.println(USAGE);
      return 2;
    }
    boolean wantsHelp = words.contains("--help") || words.contains("-h");
    String command = wantsHelp ? "help" : words.remove(0);
    switch (command) {
      case "run":
        return RunCommand.run(words);
      case "list":
        return list(settingsWithLibrary(command, words));
      case "new":
        return NewCrate.create(words);
      case "upgrade":
        return CrateCopy.upgrade(words);
      case "jar":
        return JobJar.create(words);
      case "doctor":
        return Doctor.run(settingsWithLibrary(command, words), System.out);
      case "classpath":
        Arguments.require(words.isEmpty(), "classpath");
        System.out.println(Installation.classPath());
        return 0;
      case "help":
        System.out.println(USAGE);
        return 0;
      case "--version":
        System.out.println("hadoop-jni " + Installation.version());
        return 0;
      default:
        throw new IllegalArgumentException(
            "unknown command '" + command + "'; `hadoop-jni help` lists the commands");
    }
  }

  private static Configuration settingsWithLibrary(String command, List<String> words)
      throws IOException, InterruptedException {
    Arguments arguments = new Arguments(words);
    Arguments.require(arguments.operands.isEmpty(), command + " [OPTION...]");
    LibraryChoice.apply(arguments.conf);
    return arguments.conf;
  }

  private static int list(Configuration conf) throws IOException {
    Description exports = Libraries.load(conf).description;
    printSection("Jobs", exports.jobs);
    printSection("Functions", exports.functions);
    return 0;
  }

  private static void printSection(String title, Map<String, ?> descriptions) {
    System.out.println(title + (descriptions.isEmpty() ? ": none" : ":"));
    int width = descriptions.keySet().stream().mapToInt(String::length).max().orElse(1);
    descriptions.forEach((name, text) -> System.out.printf("  %-" + width + "s  %s%n", name, text));
  }
}
