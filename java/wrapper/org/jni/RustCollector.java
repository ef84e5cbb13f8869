package org.jni;

import org.jni.internal.task.SortingCollector;

/**
 * Sorts, spills and merges a map task's output in Rust. Any job can use it, with {@code
 * -Dmapreduce.job.map.output.collector.class=org.jni.RustCollector}. Where it cannot give Hadoop's
 * result, or has no library, it hands the task to Hadoop's buffer and logs why.
 */
public final class RustCollector<K, V> extends SortingCollector<K, V> {
  /** Hadoop calls this. */
  public RustCollector() {}
}
