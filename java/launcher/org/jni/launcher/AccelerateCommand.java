package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jni.internal.job.Acceleration;

/**
 * The {@code accelerate} command: runs a driver as {@code hadoop jar} does, with all its jobs
 * accelerated. The log, the exceptions and the end of this JVM are the driver's.
 */
final class AccelerateCommand {
  static final String USAGE = "accelerate [-D KEY=VALUE]... JAR [CLASS] ARG...";

  private static final String NAME = "accelerate";
  private static final String VERBOSE = "--verbose";

  private final List<String> words;
  private final List<String> settings = new ArrayList<>();
  private boolean verbose;

  private AccelerateCommand(String[] args) {
    words = new ArrayList<>(Arrays.asList(args));
  }

  static boolean isAskedFor(String[] args) {
    String[] first =
        Arrays.stream(args).filter(word -> !word.equals(VERBOSE)).limit(2).toArray(String[]::new);
    return first.length > 0
        && first[0].equals(NAME)
        && Arrays.stream(first).noneMatch(word -> word.equals("--help") || word.equals("-h"));
  }

  static void run(String[] args) throws Throwable {
    AccelerateCommand command = new AccelerateCommand(args);
    Method main;
    try {
      main = command.prepare();
    } catch (Exception e) {
      if (command.verbose) {
        e.printStackTrace();
      }
      System.exit(Console.fail(Reason.of(e)));
      return;
    }
    try {
      main.invoke(null, (Object) command.words.toArray(new String[0]));
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Returns the driver's main method, and leaves only its arguments in {@link #words}. */
  private Method prepare() throws IOException {
    words.remove(NAME);
    takeOptions();
    Arguments.require(!words.isEmpty(), USAGE);
    // This is looked up first, since the driver's jar may hold another copy of the launcher.
    File wrapper = Installation.jar();
    DriverJar jar = new DriverJar(new File(words.remove(0)));
    Thread.currentThread().setContextClassLoader(jar.loader);
    if (!settings.isEmpty()) {
      DriverSettings.addToEveryConfiguration(settings, jar.folder);
    }
    Method main = jar.takeMain(words);
    Acceleration.everyJob(wrapper, AccelerationReport.atExit());
    return main;
  }

  private void takeOptions() {
    while (!words.isEmpty() && words.get(0).startsWith("-")) {
      String option = words.remove(0);
      if (option.equals(VERBOSE)) {
        verbose = true;
      } else if (option.equals("-D")) {
        Arguments.require(!words.isEmpty(), USAGE);
        settings.add("-D" + words.remove(0));
      } else if (option.startsWith("-D")) {
        settings.add(option);
      } else {
        throw new IllegalArgumentException(
            "only -D may come before the jar; put " + option + " after it, as for `hadoop jar`");
      }
    }
  }
}
