package org.jni.tests.shuffle;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A moment that threads wait for. A wait that never ends fails instead. */
final class Signal {
  private final CompletableFuture<Void> given = new CompletableFuture<>();

  void give() {
    given.complete(null);
  }

  /** Like a busy thread, the waiting one does not heed an interrupt. */
  void await() {
    given.orTimeout(30, TimeUnit.SECONDS).join();
  }
}
