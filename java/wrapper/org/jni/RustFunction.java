package org.jni;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jni.io.Packer;
import org.jni.task.Host;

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
  public interface Action {
    /** Runs while the result's Writables hold the next result. */
    void run() throws IOException, InterruptedException;
  }

  private final Host host;
  private final Call call;
  private final Handle handle;
  private final Packer arguments = Packer.direct();

  /** The buffer of {@link #arguments} that Rust knows. */
  private ByteBuffer attached;

  /** A view of Rust's memory, to be read only inside the handle and after a call has succeeded. */
  private ByteBuffer reply;

  RustFunction(Signature signature, boolean isPartitioner, Host host) throws IOException {
    this.host = host;
    call = new Call(signature, host);
    handle =
        Handle.own(
            "Rust function " + signature.name,
            JNITest.openFunction(signature.name, isPartitioner, host, call));
  }

  /** Opens a function in a task, whose settings it reads and whose counters it adds to. */
  public static RustFunction open(String name, TaskAttemptContext context) throws IOException {
    Signature signature = Exports.load(context.getConfiguration()).function(name);
    return new RustFunction(signature, false, new Host(context));
  }

  /** Opens a function anywhere. Read its counters with {@link #counter}. */
  public static RustFunction open(String name, Configuration conf) throws IOException {
    return new RustFunction(Exports.load(conf).function(name), false, new Host(conf));
  }

  /** Calls a function that has one argument and no result. */
  public boolean apply(Writable argument) throws IOException {
    return apply(1, argument, null, null, null, null);
  }

  /** Calls the function. False if it gave no result, which leaves {@code result} as it was. */
  public boolean apply(Writable argument, Writable result) throws IOException {
    return apply(2, argument, result, null, null, null);
  }

  /** Calls the function with its arguments, then its results. */
  public boolean apply(Writable first, Writable second, Writable third) throws IOException {
    return apply(3, first, second, third, null, null);
  }

  /** Calls the function with its arguments, then its results. */
  public boolean apply(Writable first, Writable second, Writable third, Writable fourth)
      throws IOException {
    return apply(4, first, second, third, fourth, null);
  }

  /** Calls the function with its arguments, then its results. Reuse an array to avoid garbage. */
  public boolean apply(Writable... values) throws IOException {
    return apply(values.length, null, null, null, null, values);
  }

  private boolean apply(int count, Writable a, Writable b, Writable c, Writable d, Writable[] all)
      throws IOException {
    try {
      return invoke(null, count, a, b, c, d, all) > 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw (IOException) new InterruptedIOException().initCause(e);
    }
  }

  /** Calls the function, runs {@code action} for each of its results, and returns their number. */
  public long forEach(Writable argument, Writable result, Action action)
      throws IOException, InterruptedException {
    return invoke(Objects.requireNonNull(action), 2, argument, result, null, null, null);
  }

  /** Like {@link #forEach(Writable, Writable, Action)}, with arguments and then results. */
  public long forEach(Writable first, Writable second, Writable third, Action action)
      throws IOException, InterruptedException {
    return invoke(Objects.requireNonNull(action), 3, first, second, third, null, null);
  }

  /** Like {@link #forEach(Writable, Writable, Action)}, with arguments and then results. */
  public long forEach(Writable[] values, Action action) throws IOException, InterruptedException {
    return invoke(Objects.requireNonNull(action), values.length, null, null, null, null, values);
  }

  /** Whether an optional result was present in the latest row. The first result is number 0. */
  public boolean has(int result) {
    return call.has(result);
  }

  /** The value of a counter that the function counts in. */
  public long counter(String group, String name) {
    return host.counter(group, name).getValue();
  }

  /** Frees the function's state. Closing twice is harmless. */
  @Override
  public void close() throws IOException {
    handle.close();
  }

  /** The function's name and signature. */
  @Override
  public String toString() {
    return call.toString();
  }

  private long invoke(
      Action action, int count, Writable a, Writable b, Writable c, Writable d, Writable[] all)
      throws IOException, InterruptedException {
    long function = handle.enter();
    try {
      call.begin(action, count, a, b, c, d, all);
      call.pack(arguments);
      if (attached != arguments.buffer()) {
        JNITest.attachArguments(function, arguments.buffer());
        attached = arguments.buffer();
      }
      int length = JNITest.callFunction(function, arguments.length());
      if (length < 0) {
        reply = JNITest.viewReply(function);
        length = ~length;
      }
      call.read(reply, length);
      return call.rows();
    } finally {
      call.end();
      handle.exit();
    }
  }
}
