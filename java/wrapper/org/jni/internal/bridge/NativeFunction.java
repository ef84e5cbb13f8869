package org.jni.internal.bridge;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;

/** An open Rust function. Its arguments and its reply lie in Rust's memory. */
@InterfaceAudience.Private
public final class NativeFunction implements Closeable {
  /** What a function is to its library. */
  public enum Kind {
    FUNCTION,
    PARTITIONER,
    COMPARATOR
  }

  /** Runs for each row of results. */
  public interface Action {
    void run() throws IOException, InterruptedException;
  }

  private final Bridge bridge;
  private final Call call;
  private final Handle handle;
  private final Packer arguments;

  /** The views of Rust's memory are used only inside the handle. */
  private ByteBuffer reply;

  public NativeFunction(
      Bridge bridge, Kind kind, Signature signature, Host host, Configuration conf)
      throws IOException {
    this.bridge = bridge;
    call = new Call(signature, host, conf);
    byte[] request = new Message().with("kind", kind).with("name", signature.name).bytes();
    long address = bridge.openFunction(request, host, call);
    handle = new Handle("Rust function " + signature.name, bridge, address);
    arguments = new Packer(size -> bridge.growArguments(address, size));
  }

  /** Whether the function gave a result. For the parameters, see {@link #invoke}. */
  public boolean apply(int count, Writable a, Writable b, Writable c, Writable d, Writable[] all)
      throws IOException {
    try {
      return invoke(null, count, a, b, c, d, all) > 0;
    } catch (InterruptedException e) {
      throw TaskThread.interrupted(e);
    }
  }

  /**
   * Returns the number of results. The values are {@code all}, or if that is null the first {@code
   * count} of the others, so that a call needs no array.
   */
  public long invoke(
      Action action, int count, Writable a, Writable b, Writable c, Writable d, Writable[] all)
      throws IOException, InterruptedException {
    long function = handle.enter();
    try {
      call.begin(action, count, a, b, c, d, all);
      call.pack(arguments);
      int length = bridge.callFunction(function, arguments.length());
      if (length < 0) {
        reply = bridge.viewReply(function);
        length = ~length;
      }
      call.read(reply, length);
      return call.rows();
    } finally {
      call.end();
      handle.exit();
    }
  }

  public boolean has(int result) {
    return call.has(result);
  }

  @Override
  public void close() throws IOException {
    handle.close();
    // A user's Writable may have kept the streams that it was given.
    arguments.detach();
    call.detach();
  }

  @Override
  public String toString() {
    return call.toString();
  }
}
