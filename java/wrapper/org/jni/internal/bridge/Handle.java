package org.jni.internal.bridge;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.apache.hadoop.classification.InterfaceAudience;

/** Guards the address of native state: one user at a time, and none once it is closed. */
@InterfaceAudience.Private
public final class Handle implements Closeable {
  private static final int IDLE = 0;
  private static final int BUSY = 1;
  private static final int CLOSED = 2;
  private static final AtomicIntegerFieldUpdater<Handle> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Handle.class, "state");

  private final String name;
  private final long address;

  private final Reference<Handle> watch;
  private volatile int state;

  /** The state is freed when the handle is closed or collected. */
  public Handle(String name, Bridge bridge, long address) {
    this.name = name;
    this.address = address;
    this.watch = Reaper.watch(this, () -> bridge.free(address));
  }

  /** A native call. */
  public interface Use {
    void call(long address) throws IOException;
  }

  public void use(Use use) throws IOException {
    long entered = enter();
    try {
      use.call(entered);
    } finally {
      exit();
    }
  }

  /** Returns the address, which is good until {@link #exit}. */
  public long enter() {
    if (!STATE.compareAndSet(this, IDLE, BUSY)) {
      throw unavailable();
    }
    return address;
  }

  /** This write also keeps the handle reachable until its native call has returned. */
  public void exit() {
    STATE.lazySet(this, IDLE);
  }

  @Override
  public void close() throws IOException {
    if (STATE.compareAndSet(this, IDLE, CLOSED)) {
      Reaper.free(watch);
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
