package org.jni;

import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.io.Writable;
import org.jni.io.BlockSink;
import org.jni.io.Packer;
import org.jni.io.Types;
import org.jni.io.Unpacker;
import org.jni.task.Host;

/** The current call of a {@link RustFunction}: checks its types, and takes its reply. */
final class Call extends BlockSink {
  /** An entry of a reply is a row of results behind this byte, or else a counter's gain. */
  private static final int ROW = 0;

  private final Signature signature;
  private final Host host;
  private final Class<?>[] classes;
  private final boolean[] isOptional;
  private final boolean[] isPresent;
  private final Writable[] values;
  private final Unpacker reply = new Unpacker();
  private RustFunction.Action action;
  private long rows;

  Call(Signature signature, Host host) {
    this.signature = signature;
    this.host = host;
    classes = new Class<?>[signature.size()];
    isOptional = new boolean[classes.length];
    isPresent = new boolean[classes.length];
    values = new Writable[Math.max(4, classes.length)];
    for (int slot = 0; slot < classes.length; slot++) {
      classes[slot] = Types.load(signature.className(slot), host.configuration());
      isOptional[slot] = signature.isOptional(slot);
    }
  }

  /** The values are {@code all}, or if that is null the first {@code count} of the others. */
  void begin(
      RustFunction.Action action,
      int count,
      Writable a,
      Writable b,
      Writable c,
      Writable d,
      Writable[] all) {
    if (all == null) {
      keep(0, a);
      keep(1, b);
      keep(2, c);
      keep(3, d);
    } else {
      System.arraycopy(all, 0, values, 0, Math.min(count, values.length));
    }
    if (count != classes.length || !valuesFit()) {
      throw mismatch(all == null ? values : all, count);
    }
    if (signature.streams && action == null) {
      throw new IllegalArgumentException("Call Rust function " + this + " with forEach");
    }
    this.action = action;
    rows = 0;
  }

  /** Callers reuse their Writables, and a comparison is cheaper than the collector's barrier. */
  private void keep(int slot, Writable value) {
    if (values[slot] != value) {
      values[slot] = value;
    }
  }

  private boolean valuesFit() {
    for (int slot = 0; slot < classes.length; slot++) {
      Writable value = values[slot];
      boolean fits =
          value == null
              ? slot < signature.arguments && isOptional[slot]
              : value.getClass() == classes[slot] || classes[slot].isInstance(value);
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private IllegalArgumentException mismatch(Writable[] given, int count) {
    StringJoiner types = new StringJoiner(", ", "(", ")");
    for (int slot = 0; slot < count; slot++) {
      types.add(given[slot] == null ? "null" : Types.shorten(given[slot].getClass().getName()));
    }
    return new IllegalArgumentException(
        "Rust function " + this + " takes its arguments and then its results, not " + types);
  }

  void pack(Packer out) throws IOException {
    out.truncate(0);
    for (int slot = 0; slot < signature.arguments; slot++) {
      if (isOptional[slot]) {
        out.write(values[slot] == null ? 0 : 1);
      }
      if (values[slot] != null) {
        out.put(values[slot]);
      }
    }
  }

  @Override
  public void accept(int length, int unused) throws IOException, InterruptedException {
    reply.reset(bytes(), length);
    while (reply.hasMore()) {
      if (reply.nextByte() == ROW) {
        readRow();
      } else {
        host.addToCounter(reply.nextVInt(), reply.readLong());
      }
    }
  }

  private void readRow() throws IOException, InterruptedException {
    for (int slot = signature.arguments; slot < classes.length; slot++) {
      isPresent[slot] = !isOptional[slot] || reply.nextByte() != 0;
      if (isPresent[slot]) {
        reply.get(values[slot]);
      }
    }
    rows++;
    if (action != null) {
      action.run();
    }
  }

  boolean has(int result) {
    return rows > 0 && isPresent[signature.arguments + result];
  }

  long rows() {
    return rows;
  }

  /** Rust holds this object, so it must not hold the caller, or nothing would be collected. */
  void end() {
    action = null;
  }

  @Override
  public String toString() {
    return signature.name + signature;
  }
}
