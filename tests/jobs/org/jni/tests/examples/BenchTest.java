package org.jni.tests.examples;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The harness of scripts/bench, on tiny input. No test looks at a time. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class BenchTest {
  private static final Path ROOT = Path.of(System.getProperty("test.root"));

  @TempDir Path folder;

  @Test
  void comparesJobsWhoseOutputsAreEqual() throws Exception {
    Files.writeString(
        folder.resolve("text"), "a\0 a 12345678 123456789012345 1234567890123456\f\1é a");
    String tables =
        bench("--input", folder, "jobs/wordcount-tuned", "features/sequence-job").succeeded();
    Command.assertContains(tables, "| tuned Java |", "| SequenceFile, job |");
  }

  @Test
  void givesNoRatioForOutputsThatDiffer() throws Exception {
    // Java's Strings damage this byte, and Rust does not.
    Files.write(folder.resolve("text"), new byte[] {'a', (byte) 0xFF});
    String report = bench("--input", folder, "jobs/wordcount-plain").failed();
    Command.assertContains(report, "jobs/wordcount-plain: the outputs differ");
    assertFalse(report.contains("Speed-up"), report);
  }

  private static Command.Result bench(Object... arguments) throws Exception {
    return new Command(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            List.of("-cp", ROOT.resolve("build/bench/lib") + "/*", "-Dbench.root=" + ROOT),
            List.of("org.jni.bench.Bench", "--size", 1, "--runs", 1),
            List.of(arguments))
        .run();
  }
}
