package org.jni;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Guards the address of native state: one user at a time, and none once it is closed. */
final class Handle implements Closeable {
  private static final int IDLE = 0;
  private static final int BUSY = 1;
  private static final int CLOSED = 2;
  private static final AtomicIntegerFieldUpdater<Handle> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Handle.class, "state");

  private final String name;
  private final long address;

  /** Null for state that Rust frees itself. */
  private final Reference<Handle> watch;

  private volatile int state;

  private Handle(String name, long address, boolean isOwned) {
    this.name = name;
    this.address = address;
    this.watch = isOwned ? Reaper.watch(this, address) : null;
  }

  /** State that is freed when the handle is closed or collected. */
  static Handle own(String name, long address) {
    return new Handle(name, address, true);
  }

  /** State that Rust lends for one callback. Close the handle before that returns. */
  static Handle borrow(String name, long address) {
    return new Handle(name, address, false);
  }

  /** Returns the address, which is good until {@link #exit}. */
  long enter() {
    if (!STATE.compareAndSet(this, IDLE, BUSY)) {
      throw unavailable();
    }
    return address;
  }

  /** This write also keeps the handle reachable until its native call has returned. */
  void exit() {
    STATE.lazySet(this, IDLE);
  }

  @Override
  public void close() throws IOException {
    if (STATE.compareAndSet(this, IDLE, CLOSED)) {
      if (watch != null) {
        Reaper.free(watch);
      }
    } else if (state != CLOSED) {
      throw unavailable();
    }
  }

  private IllegalStateException unavailable() {
    return new IllegalStateException(
        name
            + (state == CLOSED
                ? " is closed"
                : " is already in a call, on another thread or further up this one"));
  }
}
