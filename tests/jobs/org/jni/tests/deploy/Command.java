package org.jni.tests.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process that a test runs. Its arguments are any objects, or collections of them. */
public final class Command {
  private static final int LIMIT_MINUTES = 10;

  /** What the process did. The output has stdout and stderr together. */
  public record Result(int exitCode, String output) {
    /** Asserts success, and returns the output. */
    public String succeeded() {
      assertEquals(0, exitCode, output);
      return output;
    }

    /** Asserts failure, and returns the output. */
    public String failed() {
      assertNotEquals(0, exitCode, output);
      return output;
    }
  }

  private final ProcessBuilder builder;

  public Command(Object... arguments) {
    builder = new ProcessBuilder(words(Arrays.asList(arguments)).toList());
  }

  public static void assertContains(String text, Object... parts) {
    for (Object part : parts) {
      assertTrue(text.contains(part.toString()), () -> "Expected \"" + part + "\" in:\n" + text);
    }
  }

  private static Stream<String> words(Object argument) {
    return argument instanceof Collection<?> many
        ? many.stream().flatMap(Command::words)
        : Stream.of(argument.toString());
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command with(String variable, Object value) {
    builder.environment().put(variable, value.toString());
    return this;
  }

  public Result run() throws IOException, InterruptedException {
    Path output = Files.createTempFile("command", ".out");
    Process process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      process.getOutputStream().close();
      boolean ended = process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES);
      String text = new String(Files.readAllBytes(output), UTF_8);
      assertTrue(ended, () -> builder.command() + " hangs:\n" + text);
      return new Result(process.exitValue(), text);
    } finally {
      process.destroyForcibly();
      Files.delete(output);
    }
  }
}
