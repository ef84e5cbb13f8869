package org.jni;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Mapper;
import org.jni.internal.task.Fronts;
import org.jni.internal.task.RustTask;

/**
 * Runs the mapper of the Rust job that the setting {@value #JOB} names. {@link RustJob} sets it up;
 * for {@code ChainMapper} and the like, set {@value #JOB} yourself.
 */
public final class RustMapper<K1, V1, K2, V2> extends Mapper<K1, V1, K2, V2> {
  /** The setting that names the Rust job. */
  public static final String JOB = Fronts.MAPPER_JOB;

  /** Hadoop calls this. */
  public RustMapper() {}

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    RustTask.map(context);
  }
}
