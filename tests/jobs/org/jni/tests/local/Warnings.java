package org.jni.tests.local;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/** Listens to the log, which is the only place where local mode tells why a job failed. */
final class Warnings extends AppenderSkeleton implements AutoCloseable {
  final List<String> messages = new CopyOnWriteArrayList<>();
  volatile Throwable failure;

  Warnings() {
    Logger.getRootLogger().setLevel(Level.WARN);
    Logger.getRootLogger().addAppender(this);
  }

  @Override
  protected void append(LoggingEvent event) {
    messages.add(event.getRenderedMessage());
    if (event.getLoggerName().equals(LocalJobRunner.class.getName())
        && event.getThrowableInformation() != null) {
      // The runner wraps what the task threw.
      Throwable thrown = event.getThrowableInformation().getThrowable();
      failure = thrown.getClass() == Exception.class ? thrown.getCause() : thrown;
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {
    Logger.getRootLogger().removeAppender(this);
  }
}
