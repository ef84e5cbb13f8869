package org.jni.internal.read;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.jni.internal.bridge.Packer;

/** The general group route: the records of a Reducer's context, each with its own key. */
@InterfaceAudience.Private
public final class ReduceInput extends FrameStream {
  private final ReduceContext<?, ?, ?, ?> context;
  private final boolean marksGroups;
  private Iterator<?> values = Collections.emptyIterator();

  /** With {@code marksGroups}, Hadoop's comparator finds the groups. Without it, Rust does. */
  public ReduceInput(ReduceContext<?, ?, ?, ?> context, boolean marksGroups) {
    this.context = context;
    this.marksGroups = marksGroups;
  }

  @Override
  boolean packNext(Packer out) throws IOException, InterruptedException {
    if (!marksGroups) {
      if (!context.nextKeyValue()) {
        return false;
      }
      out.putFrame(-1, (Writable) context.getCurrentKey(), (Writable) context.getCurrentValue());
      return true;
    }
    boolean startsGroup = !values.hasNext();
    if (startsGroup) {
      if (!context.nextKey()) {
        return false;
      }
      values = context.getValues().iterator();
    }
    // Taking a value refills the key.
    Writable value = (Writable) values.next();
    out.putTagged(startsGroup ? 1 : 0, (Writable) context.getCurrentKey(), value);
    return true;
  }
}
