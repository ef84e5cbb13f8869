package org.jni.tests.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jni.tests.deploy.Artifacts.FIXTURES;
import static org.jni.tests.deploy.Command.assertContains;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jni.NativeLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Libraries that are damaged, foreign or of another version. */
@EnabledOnOs(OS.LINUX)
class BadLibraryTest {
  private static final int ELF_MACHINE = 18;
  private static final byte X86_64 = 62;
  private static final byte AARCH64 = (byte) 183;

  @TempDir Path folder;

  @Test
  void aDamagedLibraryFailsAlikeTwiceAndThenAGoodOneWorks() throws Exception {
    byte[] good = Files.readAllBytes(FIXTURES);
    String half = write("half.so", Arrays.copyOf(good, good.length / 2));
    String empty = write("empty.so", new byte[0]);
    String page = write("page.so", "<html>Not found</html>".repeat(9).getBytes(ISO_8859_1));
    List<String> steps =
        Probe.in(folder).take(half, half, empty, page, "rust.library=" + FIXTURES, "PrintLine");
    String reason = "truncated: it has " + good.length / 2 + " of " + good.length + " bytes";
    assertContains(steps.get(0), "failed", "half.so", reason);
    assertContains(steps.get(1), "failed", "half.so", reason);
    assertContains(steps.get(2), "failed", "empty.so", "truncated");
    assertContains(steps.get(3), "failed", "page.so", "not a Linux (ELF) library");
    assertContains(steps.get(4), "ok cba");
    assertContains(steps.get(5), "ok printed");
  }

  @Test
  void anotherArchitectureIsNamedWithOurs() throws Exception {
    byte[] library = Files.readAllBytes(FIXTURES);
    library[ELF_MACHINE] = library[ELF_MACHINE] == X86_64 ? AARCH64 : X86_64;
    assertContains(
        Probe.in(folder).take(write("foreign.so", library)).get(0), "failed", "aarch64", "x86_64");
  }

  @Test
  void aMissingDependencyIsNamed() throws Exception {
    Path dependency = compile("libgone.so", "int gone(void) { return 1; }");
    Path library =
        compile("needy.so", "int gone(void); int f(void) { return gone(); }", dependency);
    Files.delete(dependency);
    assertContains(
        Probe.in(folder).take("rust.library=" + library).get(0),
        "failed",
        "libgone.so: cannot open");
  }

  @Test
  void anotherReleaseWorks() throws Exception {
    String described = Probe.in(folder).take("rust.library=" + FIXTURES).get(0);
    // The compiler may keep the rest of so short a text elsewhere.
    String release = described.replaceFirst(".*, release (\\S{4}).*", "$1");
    String other = release.replaceAll("\\d", "9");
    String library = new String(Files.readAllBytes(FIXTURES), ISO_8859_1).replace(release, other);
    assertContains(
        Probe.in(folder).take(write("other.so", library.getBytes(ISO_8859_1))).get(0),
        "ok cba",
        "release " + other);
  }

  @Test
  void anotherBridgeVersionIsRefusedEachTime() throws Exception {
    Path library =
        compile("new.so", "int Java_org_jni_JNITest_bridgeVersion(void) { return 999; }");
    List<String> steps =
        Probe.in(folder).take("rust.library=" + library, "rust.library=" + library);
    String needed = "needs bridge version " + NativeLibrary.bridgeVersion();
    assertContains(steps.get(0), "failed", library, "has bridge version 999", needed);
    assertContains(steps.get(1), "failed", library, "has bridge version 999", needed);
  }

  @Test
  void aLibraryWithoutTheBridgeIsRefused() throws Exception {
    Path library = compile("plain.so", "int f(void) { return 1; }");
    assertContains(
        Probe.in(folder).take("rust.library=" + library).get(0), "failed", library, "export!");
  }

  /** Returns the step that loads these bytes. */
  private String write(String name, byte[] contents) throws Exception {
    return "rust.library=" + Files.write(folder.resolve(name), contents);
  }

  private Path compile(String name, String code, Path... dependencies) throws Exception {
    Path source = Files.writeString(folder.resolve(name + ".c"), code);
    Path library = folder.resolve(name);
    new Command("cc", "-shared", "-fPIC", "-o", library, source, List.of(dependencies))
        .run()
        .succeeded();
    return library;
  }
}
