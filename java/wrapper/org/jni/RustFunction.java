package org.jni;

import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.LoadedLibrary;
import org.jni.internal.bridge.NativeFunction;
import org.jni.internal.task.TaskHost;

/**
 * A Rust function for your own Mapper or Reducer to call. A call makes no String and no garbage.
 *
 * <pre>{@code
 * mask = RustFunction.open("mask", context);   // in setup
 * if (mask.apply(line, masked)) {              // in map
 *   context.write(key, masked);
 * }
 * mask.close();                                // in cleanup
 * }</pre>
 *
 * <p>A call takes the arguments and then the Writables that receive the results. Null stands for an
 * optional argument that is absent. Other types throw IllegalArgumentException, and an error in
 * Rust throws {@link RustException}. One thread may use a function at a time.
 */
public final class RustFunction implements Closeable {
  /** What to do with each result of a stream. Keep it in a field, and calls allocate nothing. */
  @FunctionalInterface
  public interface Action extends NativeFunction.Action {
    /** Runs while the result's Writables hold the next result. */
    @Override
    void run() throws IOException, InterruptedException;
  }

  private final TaskHost host;
  private final NativeFunction function;

  private RustFunction(LoadedLibrary library, String name, TaskHost host) throws IOException {
    this.host = host;
    function = host.open(library, NativeFunction.Kind.FUNCTION, library.description.function(name));
  }

  /** Opens a function in a task, whose settings it reads and whose counters it adds to. */
  public static RustFunction open(String name, TaskAttemptContext context) throws IOException {
    return new RustFunction(
        Libraries.load(context.getConfiguration()), name, new TaskHost(context));
  }

  /** Opens a function anywhere. Read its counters with {@link #counter}. */
  public static RustFunction open(String name, Configuration conf) throws IOException {
    return new RustFunction(Libraries.load(conf), name, new TaskHost(conf));
  }

  /** Opens a function of another library: a path, a URI, or its name among the job's -files. */
  public static RustFunction open(String library, String name, TaskAttemptContext context)
      throws IOException {
    return new RustFunction(
        Libraries.load(library, context.getConfiguration()), name, new TaskHost(context));
  }

  /** Opens a function of another library anywhere. */
  public static RustFunction open(String library, String name, Configuration conf)
      throws IOException {
    return new RustFunction(Libraries.load(library, conf), name, new TaskHost(conf));
  }

  /** Calls a function that has one argument and no result. */
  public boolean apply(Writable argument) throws IOException {
    return function.apply(1, argument, null, null, null, null);
  }

  /** Calls the function. False if it gave no result, which leaves {@code result} as it was. */
  public boolean apply(Writable argument, Writable result) throws IOException {
    return function.apply(2, argument, result, null, null, null);
  }

  /** Calls the function with its arguments, then its results. */
  public boolean apply(Writable first, Writable second, Writable third) throws IOException {
    return function.apply(3, first, second, third, null, null);
  }

  /** Calls the function with its arguments, then its results. */
  public boolean apply(Writable first, Writable second, Writable third, Writable fourth)
      throws IOException {
    return function.apply(4, first, second, third, fourth, null);
  }

  /** Calls the function with its arguments, then its results. Reuse an array to avoid garbage. */
  public boolean apply(Writable... values) throws IOException {
    return function.apply(values.length, null, null, null, null, values);
  }

  /** Calls the function, runs {@code action} for each of its results, and returns their number. */
  public long forEach(Writable argument, Writable result, Action action)
      throws IOException, InterruptedException {
    return function.invoke(Objects.requireNonNull(action), 2, argument, result, null, null, null);
  }

  /** Like {@link #forEach(Writable, Writable, Action)}, with arguments and then results. */
  public long forEach(Writable first, Writable second, Writable third, Action action)
      throws IOException, InterruptedException {
    return function.invoke(Objects.requireNonNull(action), 3, first, second, third, null, null);
  }

  /** Like {@link #forEach(Writable, Writable, Action)}, with arguments and then results. */
  public long forEach(Writable[] values, Action action) throws IOException, InterruptedException {
    return function.invoke(
        Objects.requireNonNull(action), values.length, null, null, null, null, values);
  }

  /** Whether an optional result was present in the latest row. The first result is number 0. */
  public boolean has(int result) {
    return function.has(result);
  }

  /** The value of a counter that the function counts in. */
  public long counter(String group, String name) {
    return host.counter(group, name).getValue();
  }

  /** Frees the function's state and its buffers. Closing twice is harmless. */
  @Override
  public void close() throws IOException {
    function.close();
  }

  /** The function's name and signature. */
  @Override
  public String toString() {
    return function.toString();
  }
}
