package org.jni.tests.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A test of jobs on Hadoop's local mode. */
@Timeout(600)
abstract class LocalTest {
  @TempDir Path folder;

  /** A new scenario, with no input yet. */
  final Scenario given() throws IOException {
    return new Scenario(Files.createTempDirectory(folder, "scenario"));
  }

  /** A new scenario, with a text file for each of {@code texts}. */
  final Scenario given(String... texts) throws IOException {
    Scenario scenario = given();
    for (int number = 0; number < texts.length; number++) {
      scenario.file("text" + number, texts[number]);
    }
    return scenario;
  }
}
