package org.jni.internal.bridge;

import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IntWritable;

/** The types of a Rust function. */
@InterfaceAudience.Private
public final class Signature {
  final String name;
  final int arguments;
  final boolean streams;

  /** The arguments, then the results. */
  private final List<Message> slots;

  Signature(Message function) {
    name = function.text("name");
    streams = function.isTrue("streams");
    slots = function.parts("argument");
    arguments = slots.size();
    slots.addAll(function.parts("result"));
  }

  /** Two arguments and an IntWritable as result, as a job's partitioner and comparator have. */
  public static Signature ofJobStep(String job, String first, String second) {
    return new Signature(
        new Message()
            .with("name", job)
            .with("argument", new Message().with("class", first))
            .with("argument", new Message().with("class", second))
            .with("result", new Message().with("class", IntWritable.class.getName())));
  }

  int size() {
    return slots.size();
  }

  String className(int slot) {
    return slots.get(slot).text("class");
  }

  boolean isOptional(int slot) {
    return slots.get(slot).isTrue("optional");
  }

  @Override
  public String toString() {
    return list(0, arguments) + " -> " + (streams ? "stream of " : "") + list(arguments, size());
  }

  private String list(int from, int to) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int slot = from; slot < to; slot++) {
      list.add(Types.shorten(className(slot)) + (isOptional(slot) ? "?" : ""));
    }
    return list.toString();
  }
}
