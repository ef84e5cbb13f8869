package org.jni.launcher;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.ChecksumException;

/** Tells why something failed, without a stack trace. */
final class Reason {
  /** The names of these add nothing to their messages. */
  private static final List<Class<? extends Exception>> PLAIN =
      Arrays.asList(IOException.class, IllegalArgumentException.class);

  /** As YARN words it. */
  private static final Pattern EXIT_CODE = Pattern.compile("Exit code: (13[2-69])\\b");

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
    if (has(failure, ChecksumException.class)) {
      reason.append(
          "; the file has changed since Hadoop wrote its checksums. If that is as it should be,"
              + " delete the hidden file .NAME.crc beside it");
    }
    return withoutFrames(reason.toString());
  }

  static boolean has(Throwable failure, Class<? extends Throwable> kind) {
    return failure != null && (kind.isInstance(failure) || has(failure.getCause(), kind));
  }

  /** Why a JVM ended with this status, which is 128 plus the number of a signal if one ended it. */
  static String ofExit(int status) {
    String cause;
    switch (status) {
      case 134:
        cause =
            "native code aborted, as Rust does when it cannot allocate memory, or it crashed and"
                + " left a report in hs_err_pid*.log";
        break;
      case 137:
        cause = "it was killed, most likely because the machine ran out of memory";
        break;
      case 139:
        cause =
            "Rust code most likely overflowed its stack. Recurse less deeply, and keep large arrays"
                + " in a Vec";
        break;
      default:
        cause = status > 128 ? "signal " + (status - 128) + " ended it" : "the job called exit";
    }
    return "the JVM died with exit code " + status + ": " + cause;
  }

  /** Explains the diagnostics of a container, if they tell of a crash. */
  static String ofContainer(String diagnostics) {
    Matcher exit = EXIT_CODE.matcher(diagnostics);
    String crash = exit.find() ? ofExit(Integer.parseInt(exit.group(1))) + "\n" : "";
    return crash + withoutFrames(diagnostics);
  }

  /** Drops Java's stack frames from a failure that Hadoop passed on as text. */
  private static String withoutFrames(String trace) {
    return trace.replaceAll("(?m)^\\t(at |\\.\\.\\. ).*\\R?", "").trim();
  }
}
