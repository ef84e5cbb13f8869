package org.jni;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;
import org.jni.io.Types;

/** The types of a Rust function: class names, with a {@code ?} behind those that are optional. */
final class Signature {
  final String name;
  final int arguments;
  final boolean streams;

  /** The arguments, then the results. */
  private final List<String> slots = new ArrayList<>();

  Signature(String name, String argumentTypes, String resultTypes, boolean streams) {
    this.name = name;
    this.streams = streams;
    arguments = new StringTokenizer(argumentTypes).countTokens();
    Collections.addAll(slots, (argumentTypes + " " + resultTypes).trim().split(" +"));
  }

  int size() {
    return slots.size();
  }

  String className(int slot) {
    return slots.get(slot).replace("?", "");
  }

  boolean isOptional(int slot) {
    return slots.get(slot).endsWith("?");
  }

  @Override
  public String toString() {
    return list(0, arguments) + " -> " + (streams ? "stream of " : "") + list(arguments, size());
  }

  private String list(int from, int to) {
    return "(" + Types.shorten(String.join(", ", slots.subList(from, to))) + ")";
  }
}
