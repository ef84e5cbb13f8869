package org.jni.internal.bridge;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Frees the native state of handles that were never closed. Java 8 has no {@code Cleaner}. */
final class Reaper implements Runnable {
  private static final ReferenceQueue<Handle> COLLECTED = new ReferenceQueue<>();
  private static final Map<Reference<? extends Handle>, Closeable> LIVE = new HashMap<>();
  private static boolean isRunning;

  private Reaper() {}

  static synchronized Reference<Handle> watch(Handle handle, Closeable state) {
    Reference<Handle> watch = new PhantomReference<>(handle, COLLECTED);
    LIVE.put(watch, state);
    if (!isRunning) {
      Thread thread = new Thread(new Reaper(), "hadoop-jni reaper");
      thread.setDaemon(true);
      thread.start();
      isRunning = true;
    }
    return watch;
  }

  /** Frees the watched state, unless that has been done. */
  static void free(Reference<? extends Handle> watch) throws IOException {
    Closeable state;
    synchronized (Reaper.class) {
      state = LIVE.remove(watch);
    }
    if (state != null) {
      state.close();
    }
  }

  /** How many handles hold native state. */
  static synchronized int liveHandles() {
    return LIVE.size();
  }

  /** The thread ends when it has nothing to watch, so that it pins no class loader. */
  private static synchronized boolean keepRunning() {
    isRunning = !LIVE.isEmpty();
    return isRunning;
  }

  @Override
  public void run() {
    do {
      try {
        free(COLLECTED.remove(1000));
      } catch (IOException | InterruptedException | RuntimeException e) {
        LoggerFactory.getLogger(Reaper.class).warn("Could not free unclosed Rust state", e);
      }
    } while (keepRunning());
  }
}
