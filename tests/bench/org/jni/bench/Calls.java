package org.jni.bench;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.jni.JNITest;
import org.jni.RustFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Two ways to take a 64-byte Text to Rust and back. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class Calls {
  static final int BYTES = 64;

  private final Text argument = new Text("a record".repeat(BYTES / 8));
  private final Text result = new Text();
  private RustFunction echo;

  @Setup
  public void open() throws IOException {
    Configuration conf = new Configuration();
    conf.set("rust.library", System.getProperty("rust.library"));
    echo = RustFunction.open("echo", conf);
  }

  @Benchmark
  public Text rustFunction() throws IOException {
    echo.apply(argument, result);
    return result;
  }

  @Benchmark
  public Text printLine() {
    result.set(JNITest.PrintLine(argument.toString()));
    return result;
  }

  @TearDown
  public void checkAndClose() throws IOException {
    echo.close();
    if (!result.equals(argument)) {
      throw new IllegalStateException("the text came back as " + result);
    }
  }
}
