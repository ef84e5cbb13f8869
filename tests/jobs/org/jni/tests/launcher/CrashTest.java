package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.FIXTURES;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.namesIn;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rust code that ends the launcher's own JVM. */
@EnabledOnOs(OS.LINUX)
class CrashTest {
  @TempDir Path folder;
  @TempDir Path temporary;

  private Command.Result run(String fault) throws Exception {
    Path in = write(folder.resolve("in"), fault);
    String library = "-Drust.library=" + FIXTURES;
    return launcher("run", library, "-files", in + "#side", "deploy-faults", "in", "out")
        .in(folder)
        .with("TMPDIR", temporary)
        .run();
  }

  @Test
  void sixMegabytesOfStackAreThere() throws Exception {
    run("!deep").succeeded();

    assertEquals("!deep\t1\n", firstPart(folder.resolve("out")));
  }

  @ParameterizedTest
  @CsvSource({
    "!bottomless, overflowed its stack",
    "!greedy, cannot allocate memory",
    "!crash, hs_err_pid",
    "!exit, exit code 7"
  })
  void theLauncherSaysWhyAndCleansUp(String fault, String reason) throws Exception {
    Command.Result result = run(fault);

    String lastLine = result.output().lines().reduce("", (earlier, later) -> later);
    assertContains(lastLine, "hadoop-jni: deploy-faults failed: the JVM died", reason);
    assertEquals(1, result.exitCode());
    assertEquals(
        List.of("in"),
        namesIn(folder).stream().filter(name -> !name.matches("hs_err_pid.*|core.*")).toList());
    assertEquals(List.of(), namesIn(temporary));
  }
}
