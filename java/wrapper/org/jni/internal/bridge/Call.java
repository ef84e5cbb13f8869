package org.jni.internal.bridge;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;

/** The current call of a {@link NativeFunction}: checks its types, and takes its reply. */
final class Call extends BlockSink {
  /** An entry of a reply is a row of results behind this byte, or else a counter's gain. */
  private static final int ROW = 0;

  private final Signature signature;
  private final Host host;
  private final Slot[] slots;
  private final Writable[] four = new Writable[4];

  /** Null if the function has no results. */
  private final Slot firstResult;

  private final Slot firstArgument;
  private final Unpacker reply = new Unpacker();
  private NativeFunction.Action action;
  private long rows;

  /** The values of the last call that fitted. Callers reuse theirs, which saves checking them. */
  private Writable lastA;

  private Writable lastB;
  private Writable lastC;
  private Writable lastD;
  private int lastCount = -1;

  Call(Signature signature, Host host, Configuration conf) {
    this.signature = signature;
    this.host = host;
    slots = new Slot[signature.size()];
    for (int i = slots.length - 1; i >= 0; i--) {
      boolean isLast = i + 1 == slots.length || i + 1 == signature.arguments;
      Class<?> type = Types.load(signature.className(i), conf);
      slots[i] = new Slot(type, signature.isOptional(i), isLast ? null : slots[i + 1]);
    }
    firstArgument = slots[0];
    firstResult = signature.arguments < slots.length ? slots[signature.arguments] : null;
  }

  /** The values are {@code all}, or if that is null the first {@code count} of the others. */
  void begin(
      NativeFunction.Action action,
      int count,
      Writable a,
      Writable b,
      Writable c,
      Writable d,
      Writable[] all) {
    rows = 0;
    if (all != null) {
      bind(all, count);
    } else if (count != lastCount || a != lastA || b != lastB || c != lastC || d != lastD) {
      four[0] = lastA = a;
      four[1] = lastB = b;
      four[2] = lastC = c;
      four[3] = lastD = d;
      bind(four, count);
      lastCount = count;
    }
    if (action != null) {
      this.action = action;
    } else if (signature.streams) {
      throw new IllegalArgumentException("Call Rust function " + this + " with forEach");
    }
  }

  private void bind(Writable[] values, int count) {
    lastCount = -1;
    if (count != slots.length) {
      throw mismatch(values, count);
    }
    for (int i = 0; i < count; i++) {
      boolean mayBeNull = i < signature.arguments && slots[i].isOptional;
      if (values[i] == null ? !mayBeNull : !slots[i].type.isInstance(values[i])) {
        throw mismatch(values, count);
      }
      slots[i].value = values[i];
    }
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
    out.clear();
    for (Slot slot = firstArgument; slot != null; slot = slot.next) {
      if (slot.isOptional) {
        out.write(slot.value == null ? 0 : 1);
      }
      if (slot.value != null) {
        out.put(slot.value);
      }
    }
  }

  /** Takes a part of a long stream, while the call goes on. */
  @Override
  public void accept(int length, int unused) throws IOException, InterruptedException {
    read(block(), length);
  }

  void read(ByteBuffer source, int length) throws IOException, InterruptedException {
    reply.reset(source, length);
    while (reply.hasMore()) {
      if (reply.nextByte() == ROW) {
        readRow();
      } else {
        host.addToCounter(reply.nextVInt(), reply.readLong());
      }
    }
  }

  private void readRow() throws IOException, InterruptedException {
    for (Slot slot = firstResult; slot != null; slot = slot.next) {
      slot.isPresent = !slot.isOptional || reply.nextByte() != 0;
      if (slot.isPresent) {
        reply.get(slot.value);
      }
    }
    rows++;
    if (action != null) {
      action.run();
    }
  }

  boolean has(int result) {
    return rows > 0 && slots[signature.arguments + result].isPresent;
  }

  long rows() {
    return rows;
  }

  /** Rust holds this object, so it must not hold the caller, or nothing would be collected. */
  void end() {
    if (action != null) {
      action = null;
    }
  }

  void detach() {
    reply.reset(block(), 0);
  }

  @Override
  public String toString() {
    return signature.name + signature;
  }

  /** An argument or a result. A linked list is quicker to walk than a short array. */
  private static final class Slot {
    final Class<?> type;
    final boolean isOptional;
    final Slot next;
    Writable value;
    boolean isPresent;

    Slot(Class<?> type, boolean isOptional, Slot next) {
      this.type = type;
      this.isOptional = isOptional;
      this.next = next;
    }
  }
}
