package org.jni.launcher;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Tells why something failed, without a stack trace. */
final class Reason {
  /** The names of these add nothing to their messages. */
  private static final List<Class<? extends Exception>> PLAIN =
      Arrays.asList(IOException.class, IllegalArgumentException.class);

  private Reason() {}

  static String of(Throwable failure) {
    StringBuilder reason = new StringBuilder();
    for (Throwable link = failure; link != null; link = link.getCause()) {
      String message = link.getMessage();
      boolean onlyWraps = link.getCause() != null && link.getCause().toString().equals(message);
      if (onlyWraps || (message != null && reason.indexOf(message) >= 0)) {
        continue;
      }
      reason.append(reason.length() == 0 ? "" : ": ");
      if (message == null || !PLAIN.contains(link.getClass())) {
        reason.append(link.getClass().getSimpleName()).append(message == null ? "" : ": ");
      }
      reason.append(message == null ? "" : message);
    }
    return withoutFrames(reason.toString());
  }

  /** Drops Java's stack frames from a failure that Hadoop passed on as text. */
  static String withoutFrames(String trace) {
    return trace.replaceAll("(?m)^\\t(at |\\.\\.\\. ).*\\R?", "").trim();
  }
}
