package org.jni.launcher;

import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.LoggingEvent;

/** Hides Hadoop's log noise, and catches why a local job failed, which Hadoop only logs. */
final class Logs {
  private static volatile Throwable localFailure;

  private Logs() {}

  static void configure(boolean verbose) {
    LogManager.resetConfiguration();
    String pattern = verbose ? "%d{ABSOLUTE} %-5p [%t] %c{1}: %m%n" : "%p %m%n";
    Logger root = Logger.getRootLogger();
    root.addAppender(new ConsoleAppender(new PatternLayout(pattern), ConsoleAppender.SYSTEM_ERR));
    root.setLevel(verbose ? Level.INFO : Level.WARN);
    if (!verbose) {
      Logger.getLogger("org.apache.hadoop").setLevel(Level.ERROR);
      // It logs at length what its exception says again.
      Logger.getLogger(LocalDirAllocator.class.getName() + "$AllocatorPerContext")
          .setLevel(Level.OFF);
      // Without their "Retrying connect" lines, an unreachable cluster would look like a hang.
      Logger.getLogger("org.apache.hadoop.ipc.Client").setLevel(Level.INFO);
      Logger.getLogger("org.apache.hadoop.yarn.client.ConfiguredRMFailoverProxyProvider")
          .setLevel(Level.INFO);
    }

    // It logs a harmless error over and over at the end of each Pipes task.
    Logger.getLogger("org.apache.hadoop.mapred.pipes").setLevel(Level.OFF);

    Logger runner = Logger.getLogger(LocalJobRunner.class);
    runner.setLevel(Level.INFO);
    runner.setAdditivity(verbose);
    runner.addAppender(new FailureCatcher());
  }

  /** What the local job died of, or null. */
  static Throwable localFailure() {
    return localFailure;
  }

  private static final class FailureCatcher extends AppenderSkeleton {
    @Override
    protected void append(LoggingEvent event) {
      if (event.getThrowableInformation() != null) {
        localFailure = event.getThrowableInformation().getThrowable();
      }
    }

    @Override
    public boolean requiresLayout() {
      return false;
    }

    @Override
    public void close() {}
  }
}
