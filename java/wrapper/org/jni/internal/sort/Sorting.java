package org.jni.internal.sort;

import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Message;

/** How a task's keys are sorted: by which library, in which order, and in how much memory. */
@InterfaceAudience.Private
public final class Sorting {
  final Bridge bridge;
  private final JobConf job;
  private final byte[] plan;

  public Sorting(Bridge bridge, JobConf job, Message plan) {
    this.bridge = bridge;
    this.job = job;
    this.plan = plan.bytes();
  }

  byte[] plan() {
    return plan;
  }

  RawComparator<?> comparator() {
    return job.getOutputKeyComparator();
  }
}
