package org.jni.internal.sort;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Handle;
import org.jni.internal.bridge.Judge;
import org.jni.internal.bridge.Message;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a task's keys are sorted: by which library, in which order, and in how much memory. */
@InterfaceAudience.Private
public final class Sorting implements Closeable {
  /** What Rust's order is worth. */
  enum Trust {
    /** It is the comparator's. */
    KNOWN,
    /** It agreed with the comparator on a sample, so whatever it sorts must be checked. */
    GUESSED,
    /** It only brings equal keys together, for the comparator to sort each once. */
    NONE
  }

  private static final Logger LOG = LoggerFactory.getLogger(Sorting.class);

  final Bridge bridge;
  final byte[] plan;
  private final JobConf job;
  final boolean isKnown;
  private Handle order;
  private Trust trust;
  private boolean hasFailedCheck;
  private volatile boolean mayTie;

  /** With {@code isKnown}, the plan names the order. Without, it has hints for a guess. */
  public Sorting(Bridge bridge, JobConf job, Message plan, boolean isKnown) {
    this.bridge = bridge;
    this.job = job;
    this.plan = plan.bytes();
    this.isKnown = isKnown;
  }

  /** Settles the order, if that is still to do. A guess takes its sample from {@code keys}. */
  synchronized Trust settle(KeySample.Source keys) throws IOException {
    if (order == null && isKnown) {
      order = new Handle("An order", bridge, bridge.openOrder(plan, null));
      trust = Trust.KNOWN;
    } else if (order == null) {
      Trial trial = new Trial(comparator());
      Message request = Message.parse(plan).with("sample", KeySample.take(keys, job));
      synchronized (trial.comparator) {
        order = new Handle("An order", bridge, bridge.openOrder(request.bytes(), trial));
      }
      trust = trial.description != null && trial.failure == null ? Trust.GUESSED : Trust.NONE;
      mayTie = trust == Trust.NONE;
      LOG.info(trial.outcome(job.getMapOutputKeyClass().getName()));
    }
    return trust;
  }

  /** Lends the settled order to a native call. */
  synchronized void withOrder(Handle.Use use) throws IOException {
    order.use(use);
  }

  RawComparator<?> comparator() {
    return job.getOutputKeyComparator();
  }

  /**
   * Whether the comparator has found each key, so far, to come before a next one of other bytes.
   */
  boolean isStrict() {
    return isKnown || !mayTie;
  }

  /** Keys that are not equal bytes have compared as equal, or have not been compared. */
  void noteTie() {
    mayTie = true;
  }

  synchronized void noteFailedCheck() {
    noteTie();
    if (!hasFailedCheck) {
      hasFailedCheck = true;
      LOG.info(
          "The order that Rust found failed a check. The job's comparator sorts where it fails");
    }
  }

  @Override
  public synchronized void close() {
    IOUtils.closeStream(order);
  }

  private static final class Trial implements Judge {
    final RawComparator<?> comparator;
    String description;
    Throwable failure;

    Trial(RawComparator<?> comparator) {
      this.comparator = comparator;
    }

    /**
     * The sample mixes partitions, whose keys Hadoop would never compare. So no failure is final.
     */
    @Override
    public int compare(byte[] a, byte[] b) {
      try {
        return failure != null ? 0 : comparator.compare(a, 0, a.length, b, 0, b.length);
      } catch (RuntimeException | AssertionError e) {
        failure = e;
        return 0;
      }
    }

    @Override
    public void found(String found) {
      description = found;
    }

    String outcome(String keyClass) {
      if (description != null && failure == null) {
        return "Rust found the order of " + keyClass + ": " + description;
      }
      String name = comparator.getClass().getName();
      return "Rust found no order of "
          + keyClass
          + (failure != null
              ? ": " + name + " threw " + failure
              : ": none of its fields agrees with " + name)
          + ". That comparator sorts each distinct key once";
    }
  }
}
