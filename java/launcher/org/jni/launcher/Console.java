package org.jni.launcher;

/** Messages for the user, on standard error. */
final class Console {
  private Console() {}

  /** Returns the exit status of a failed command. */
  static int fail(String reason) {
    System.err.println("hadoop-jni: " + reason);
    return 1;
  }

  static void warn(String message) {
    System.err.println("warning: " + message);
  }
}
