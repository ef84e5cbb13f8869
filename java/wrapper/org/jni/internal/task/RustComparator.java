package org.jni.internal.task;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.NativeFunction;
import org.jni.internal.bridge.Signature;

/** A Rust job's order of keys, for where Hadoop's own classes sort or merge them. */
@InterfaceAudience.Private
public final class RustComparator extends Configured implements RawComparator<Writable> {
  private final BytesWritable first = new BytesWritable();
  private final BytesWritable second = new BytesWritable();
  private final IntWritable order = new IntWritable();

  /** Hadoop never closes a comparator, so this is freed when it is collected. */
  private NativeFunction function;

  @Override
  public synchronized int compare(
      byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    first.set(a, aStart, aLength);
    second.set(b, bStart, bLength);
    try {
      if (function == null) {
        String bytes = BytesWritable.class.getName();
        Signature signature =
            Signature.ofJobStep(getConf().get(Fronts.COMPARATOR_JOB), bytes, bytes);
        function =
            new TaskHost(getConf())
                .open(Libraries.load(getConf()), NativeFunction.Kind.COMPARATOR, signature);
      }
      function.apply(3, first, second, order, null, null);
      return order.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** The old API groups by comparing objects. */
  @Override
  public int compare(Writable a, Writable b) {
    byte[] aBytes = WritableUtils.toByteArray(a);
    byte[] bBytes = WritableUtils.toByteArray(b);
    return compare(aBytes, 0, aBytes.length, bBytes, 0, bBytes.length);
  }
}
