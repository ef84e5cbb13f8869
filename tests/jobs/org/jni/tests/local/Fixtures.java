package org.jni.tests.local;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.jni.NativeLibrary;
import org.jni.RustFunction;

/** The library that tests/fixtures builds. */
public final class Fixtures {
  /** The bytes that Rust has allocated now, and the most since the reading before. */
  public record Memory(long live, long peak) {}

  /** Hadoop's defaults are parsed once, and then copied. */
  private static final Configuration SETTINGS = new Configuration();

  static {
    SETTINGS.set(NativeLibrary.SETTING, System.getProperty("test.library.fixtures"));
  }

  private Fixtures() {}

  /** Hadoop's defaults, and the setting that leads to the library. */
  public static Configuration settings() {
    return new Configuration(SETTINGS);
  }

  public static RustFunction function(String name) throws IOException {
    return RustFunction.open(name, SETTINGS);
  }

  public static Memory memory() throws IOException {
    LongWritable live = new LongWritable();
    LongWritable peak = new LongWritable();
    try (RustFunction memory = function("memory")) {
      memory.apply(NullWritable.get(), live, peak);
    }
    return new Memory(live.get(), peak.get());
  }

  /** Asserts that Rust holds no more than it did, but for what it sets up once in a process. */
  public static void assertNothingLeftSince(Memory before) throws IOException {
    long left = memory().live() - before.live();
    assertTrue(left < 16_000, left + " bytes of native memory are left");
  }

  public static void assertPeakSince(Memory before, long limit) throws IOException {
    long peak = memory().peak() - before.live();
    assertTrue(peak < limit, "Native memory rose by " + peak + " bytes");
  }
}
