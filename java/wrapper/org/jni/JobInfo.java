package org.jni;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jni.io.Types;

/** What Java needs to know of a Rust job. */
public final class JobInfo {
  final Map<String, Types> inputTypes = new LinkedHashMap<>();
  final Map<String, String> settings = new LinkedHashMap<>();
  final Types shuffleTypes;
  final Types outputTypes;
  final boolean folds;
  final boolean partitions;
  final boolean groups;
  private final String name;

  JobInfo(String name, Iterator<String> fields) {
    this.name = name;
    shuffleTypes = types(fields);
    outputTypes = types(fields);
    folds = Boolean.parseBoolean(fields.next());
    partitions = Boolean.parseBoolean(fields.next());
    groups = Boolean.parseBoolean(fields.next());
  }

  static Types types(Iterator<String> fields) {
    return new Types(fields.next(), fields.next());
  }

  /** The job's name. */
  public String name() {
    return name;
  }

  /** The names of the inputs. A plain job has one, whose name is empty. */
  public List<String> inputs() {
    return new ArrayList<>(inputTypes.keySet());
  }

  /** The classes that the mapper emits. */
  public Types shuffleTypes() {
    return shuffleTypes;
  }

  /** The classes that the reducer emits. */
  public Types outputTypes() {
    return outputTypes;
  }

  Types inputTypes(String input) {
    Types types = inputTypes.get(input);
    if (types != null) {
      return types;
    }
    String problem =
        inputTypes.containsKey("")
            ? "a single input with no name. Use FileInputFormat.addInputPath"
            : "the inputs " + inputs() + ". Add each by its name, with RustJob.addInput";
    throw new IllegalArgumentException("Rust job " + name + " has " + problem);
  }

  /** The types of the input, the shuffle and the output. */
  @Override
  public String toString() {
    StringJoiner inputs = new StringJoiner(", ", "", " -> ").setEmptyValue("");
    inputTypes.forEach((input, types) -> inputs.add((input + " " + types).trim()));
    return inputs.toString() + shuffleTypes + " -> " + outputTypes;
  }
}
