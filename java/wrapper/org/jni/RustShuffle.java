package org.jni;

import org.jni.internal.task.MergingShuffle;

/**
 * Merges a reduce task's input in Rust, after Hadoop has fetched it. Any job can use it, with
 * {@code -Dmapreduce.job.reduce.shuffle.consumer.plugin.class=org.jni.RustShuffle}. Where it cannot
 * give Hadoop's result, or has no library, it hands the task to Hadoop's shuffle and logs why.
 */
public final class RustShuffle<K, V> extends MergingShuffle<K, V> {
  /** Hadoop calls this. */
  public RustShuffle() {}
}
