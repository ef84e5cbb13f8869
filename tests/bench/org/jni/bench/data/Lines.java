package org.jni.bench.data;

/** An endless, seeded supply of lines. */
@FunctionalInterface
interface Lines {
  /** Appends the next line, without its terminator. */
  void appendNext(StringBuilder line);

  default String next() {
    StringBuilder line = new StringBuilder(256);
    appendNext(line);
    return line.toString();
  }
}
