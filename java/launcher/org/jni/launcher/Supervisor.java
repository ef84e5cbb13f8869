package org.jni.launcher;

import java.io.File;
import java.util.UUID;

/**
 * What bin/hadoop-jni tells the launcher. That script waits for the JVM of {@code run}. If the JVM
 * dies, the script starts another with the same arguments, to explain and to clean up.
 */
final class Supervisor {
  /** Names this run, in both JVMs. */
  static final String RUN = System.getProperty("hadoop-jni.run", UUID.randomUUID().toString());

  /** The exit status of the JVM that died, or null in the first one. */
  static final Integer DEATH = Integer.getInteger("hadoop-jni.death");

  private static final File PROCESS = new File("/proc", System.getProperty("hadoop-jni.pid", ""));
  private static final boolean WAS_THERE = PROCESS.exists();

  private Supervisor() {}

  /** The script passes every signal on but SIGKILL, which it cannot catch. */
  static boolean wasKilled() {
    return WAS_THERE && !PROCESS.exists();
  }
}
