package org.jni.internal.bridge;

import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/** Adds to one of Hadoop's own counters, whose {@code increment} examines its name each time. */
@InterfaceAudience.Private
public final class QuickCounter extends GenericCounter {
  private final Counter real;

  public QuickCounter(Counter real) {
    this.real = real.getUnderlyingCounter();
  }

  @Override
  public void increment(long amount) {
    real.setValue(real.getValue() + amount);
  }

  @Override
  public long getValue() {
    return real.getValue();
  }
}
