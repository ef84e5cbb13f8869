package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library that has to be copied before it is loaded. */
@EnabledOnOs(OS.LINUX)
class TemporaryCopyTest {
  @TempDir Path folder;
  @TempDir Path temporary;
  private Path jar;
  private Probe probe;

  @BeforeEach
  void packJar() throws Exception {
    jar = Artifacts.fatJar(folder.resolve("job.jar"), Artifacts.LIBRARY);
    probe = Probe.in(folder).onClassPath(jar).withProperty("java.io.tmpdir", temporary);
  }

  @AfterEach
  void noCopyIsLeft() {
    assertEquals(List.of(), List.of(temporary.toFile().list()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void siblingClassLoadersBothWork(boolean fromJar) throws Exception {
    // Only Siblings may be on the class path, or the probe would come from the parent loader.
    Path main = Path.of("org/jni/jobs/Siblings.class");
    Files.createDirectories(folder.resolve(main).getParent());
    Files.copy(Artifacts.DRIVERS.resolve(main), folder.resolve(main));
    String step = fromJar ? "default" : "rust.library=" + Artifacts.FIXTURES;
    List<String> steps = probe.run(probe.onClassPath(folder).command("Siblings", jar, step));
    assertEquals(3, steps.size());
    steps.forEach(line -> assertContains(line, "ok cba"));
  }

  @Tag("slow")
  @Test
  void sixteenJvmsShareOneFolder() throws Exception {
    Callable<List<String>> jvm = () -> probe.take("default");
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<List<String>> steps : threads.invokeAll(Collections.nCopies(16, jvm))) {
      assertContains(steps.get().get(0), "ok cba");
    }
    threads.shutdown();
  }

  @Test
  void anUnusableFolderIsNamedWithTheSettingThatMovesIt() throws Exception {
    Path unusable = Files.createFile(folder.resolve("a-file"));
    List<String> steps =
        probe.withProperty("java.io.tmpdir", unusable).take("default", "rust.tmp.dir=" + temporary);
    assertContains(steps.get(0), "failed", "copied into " + unusable, "rust.tmp.dir");
    assertContains(steps.get(1), "ok cba");
  }

  @Test
  void aNoexecFolderIsNamedWithTheSettingThatMovesIt() throws Exception {
    Path noexec = Files.createDirectory(folder.resolve("noexec"));
    String script = "mount -t tmpfs -o noexec tmpfs \"$0\" && exec \"$@\"";
    List<?> mounted = List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, noexec);
    assumeTrue(new Command(mounted, "true").run().exitCode() == 0, "Needs a mount namespace");
    List<?> java =
        probe
            .withProperty("java.io.tmpdir", noexec)
            .command("LoadProbe", "default", "rust.tmp.dir=" + temporary);
    List<String> steps = probe.run(mounted, java);
    assertContains(steps.get(0), "failed", "copy in " + noexec, "mounted noexec", "rust.tmp.dir");
    assertContains(steps.get(1), "ok cba");
  }
}
