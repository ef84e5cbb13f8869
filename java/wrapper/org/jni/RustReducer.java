package org.jni;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Reducer;
import org.jni.internal.task.Fronts;
import org.jni.internal.task.RustTask;

/**
 * Runs the reducer of the Rust job that the setting {@value #JOB} names, or as a combiner that
 * job's fold. {@link RustJob} sets it up.
 */
public final class RustReducer<K1, V1, K2, V2> extends Reducer<K1, V1, K2, V2> {
  /** The setting that names the Rust job. */
  public static final String JOB = Fronts.REDUCER_JOB;

  /** Hadoop calls this. */
  public RustReducer() {}

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    RustTask.reduce(context);
  }
}
