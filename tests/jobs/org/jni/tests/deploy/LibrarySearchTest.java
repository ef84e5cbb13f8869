package org.jni.tests.deploy;

import static org.jni.tests.deploy.Artifacts.FIXTURES;
import static org.jni.tests.deploy.Artifacts.LIBRARY;
import static org.jni.tests.deploy.Artifacts.STOCK;
import static org.jni.tests.deploy.Artifacts.libraryIn;
import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which library is loaded. Only the fixtures' library can answer "cba". */
@EnabledOnOs(OS.LINUX)
class LibrarySearchTest {
  @TempDir Path folder;
  private Probe probe;

  @BeforeEach
  void installStock() throws Exception {
    Path installed = libraryIn(folder.resolve("native"), STOCK).getParent();
    probe = Probe.in(folder).withProperty("java.library.path", installed);
  }

  @Test
  void everyAttemptNamesEveryPlaceTried() throws Exception {
    List<String> steps =
        probe.withProperty("java.library.path", "/a:/b").take("default", "default");
    assertEquals(2, steps.size());
    for (String attempt : steps) {
      assertContains(attempt, "failed", "rust.library", "-files", "the job's jar");
      assertContains(attempt, "/a/libJNITest.so; /b/libJNITest.so");
    }
  }

  @Test
  void printLineAloneExplainsAMissingLibrary() throws Exception {
    assertContains(
        Probe.in(folder).take("PrintLine").get(0), "UnsatisfiedLinkError", "Places tried");
  }

  @Test
  void aNamedLibraryNeverFallsBack() throws Exception {
    assertContains(
        probe.take("rust.library=absent.so").get(0), "failed", "absent.so", "No such file");
  }

  @Test
  void aPathStaysTextAndItsChecksumIsReported() throws Exception {
    Path library = libraryIn(folder.resolve("it's 100%, #1: é"), FIXTURES);
    CRC32 crc = new CRC32();
    crc.update(Files.readAllBytes(library));
    assertContains(
        probe.take("rust.library=" + library).get(0),
        "ok cba " + library,
        "CRC-32 %08x".formatted(crc.getValue()));
  }

  @Test
  void aShippedFileGoesByItsLinkName() throws Exception {
    String files = STOCK.toUri() + "#other.so," + FIXTURES.toUri() + "#" + LIBRARY;
    assertContains(probe.take("tmpfiles=" + files).get(0), "ok cba", "(from -files)");
  }

  @Test
  void printLinePrefersTheLinkThatHadoopMakesForFiles() throws Exception {
    Files.createSymbolicLink(folder.resolve(LIBRARY), FIXTURES);
    List<String> steps = probe.take("PrintLine", "rust.library=" + FIXTURES);
    assertEquals("ok printed", steps.get(0));
    assertContains(steps.get(1), "ok cba", "(from -files)");
  }

  @Test
  void printLinePrefersTheJobsJarToAStaleCopyOnTheClassPath() throws Exception {
    libraryIn(folder, STOCK);
    String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
    for (String entry : List.of(LIBRARY, "native/" + machine + "/" + LIBRARY)) {
      Path jar = Artifacts.fatJar(folder.resolve(entry.length() + ".jar"), entry);
      List<String> steps = probe.onClassPath(".:" + jar).take("PrintLine", "default");
      assertContains(steps.get(1), "ok cba", entry + " (from the job's jar)");
    }
  }

  @Test
  void aSecondLibraryIsLoadedUnlessItsContentsAreEqual() throws Exception {
    Path copy = libraryIn(folder.resolve("copy"), FIXTURES);
    Path rebuilt = Files.copy(STOCK, folder.resolve("rebuilt.so"));
    String first = "rust.library=" + FIXTURES;
    String second = "rust.library=" + copy;
    List<String> steps =
        probe.take(first, second, "default", "replace:" + rebuilt + ":" + copy, second, first);
    assertContains(steps.get(1), "ok cba " + FIXTURES);
    // The stock library lacks the probe's function.
    assertContains(steps.get(2), "failed", "No Rust function is named deploy-reverse", "mask");
    assertContains(steps.get(4), "failed", "No Rust function is named deploy-reverse", "mask");
    assertContains(steps.get(5), "ok cba " + FIXTURES);
  }

  @Test
  void aRunningTaskSurvivesAnUpgradeOfTheInstalledLibrary() throws Exception {
    Path installed = folder.resolve("native").resolve(LIBRARY);
    Files.copy(FIXTURES, installed, StandardCopyOption.REPLACE_EXISTING);
    Path upgrade = Files.copy(STOCK, folder.resolve("upgrade.so"));
    List<String> steps = probe.take("default", "replace:" + upgrade + ":" + installed, "default");
    assertContains(steps.get(2), "ok cba");
  }
}
