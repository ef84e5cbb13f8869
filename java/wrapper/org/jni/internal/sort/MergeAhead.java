package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;
import org.jni.internal.bridge.TaskThread;

/** Rust's merge, which another thread keeps one batch ahead of the job's Java code. */
final class MergeAhead implements Closeable {
  /** Idle threads end, since Hadoop does not close the merge of a reducer that fails. */
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          200,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          work -> TaskThread.daemon("Merge", work));

  private final Bridge bridge;
  private final Handle handle;
  private final boolean wantsNextKeys;
  private Batch ahead = new Batch();
  private Batch current = new Batch();

  /** Null until the first batch is taken. It gives what went wrong, or null. */
  private CompletableFuture<Throwable> filling;

  MergeAhead(Bridge bridge, long merge, boolean wantsNextKeys) {
    this.bridge = bridge;
    this.wantsNextKeys = wantsNextKeys;
    handle = new Handle("A merge", bridge, merge);
  }

  /** The next batch, which is empty at the end. The one before it is no longer valid. */
  Batch next() throws IOException {
    TaskThread.checkNotKilled();
    if (filling == null) {
      filling = CompletableFuture.completedFuture(fill(ahead));
    }
    TaskThread.rethrow(filling.join());
    Batch spent = current;
    current = ahead;
    ahead = spent;
    if (current.length > 0) {
      filling = CompletableFuture.supplyAsync(() -> fill(spent), THREADS);
    }
    return current;
  }

  /** Gives the inputs back, unless Rust has, and returns the batch that was merged ahead. */
  Batch stop(Runs runs) throws IOException {
    TaskThread.rethrow(filling.join());
    if (runs.takenBack.isEmpty()) {
      handle.use(bridge::stopMerge);
    }
    return ahead;
  }

  private Throwable fill(Batch batch) {
    try {
      handle.use(merge -> fill(batch, merge));
      return null;
    } catch (IOException | RuntimeException | Error e) {
      return e;
    }
  }

  private void fill(Batch batch, long merge) throws IOException {
    bridge.readMerge(merge, batch);
    batch.hasAllKeys = wantsNextKeys && bridge.readNextKeys(merge, batch.nextKeys);
  }

  @Override
  public void close() throws IOException {
    if (filling != null) {
      filling.join();
    }
    handle.close();
  }

  /** Whole frames, and the key that each input had next after them. */
  static final class Batch extends NativeFrames.Block {
    final NativeFrames.Block nextKeys = new NativeFrames.Block();
    boolean hasAllKeys;
  }
}
