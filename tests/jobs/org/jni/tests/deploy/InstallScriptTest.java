package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class InstallScriptTest {
  static final String JAR = "share/hadoop/common/lib/hadoop-jni.jar";

  private static final String LIBRARY = "lib/native/libJNITest.so";
  private static final String OTHER = "share/hadoop/common/lib/other.jar";
  private static final Path SCRIPT = Cluster.ROOT.resolve("scripts/install");

  private Path home;

  static Command.Result install(Object... arguments) throws Exception {
    return new Command(SCRIPT, "--package", Artifacts.PACKAGE, List.of(arguments)).run();
  }

  static Command.Result uninstall(Path home) throws Exception {
    return new Command(SCRIPT, "--uninstall", home).run();
  }

  @BeforeEach
  void layOutHadoop(@TempDir Path folder) throws Exception {
    home = folder.resolve("it's a $HADOOP, *");
    Files.createDirectories(home.resolve(OTHER).getParent());
    Files.createFile(home.resolve(OTHER));
  }

  @Test
  void installsFilesThatEveryUserCanRead() throws Exception {
    String script = "umask 077 && exec \"$@\"";
    Path packaged = Artifacts.PACKAGE.resolve("bin/hadoop-jni-install");
    new Command("bash", "-c", script, "-", packaged, home).run().succeeded();
    assertEquals(-1, Files.mismatch(Artifacts.STOCK, home.resolve(LIBRARY)));
    assertEquals(-1, Files.mismatch(Artifacts.WRAPPER, home.resolve(JAR)));
    assertEquals(
        List.of("rwxr-xr-x", "rw-r--r--", "rw-r--r--"),
        List.of(mode("lib/native"), mode(LIBRARY), mode(JAR)));
  }

  @Test
  void aRunningTaskKeepsTheOldLibrary() throws Exception {
    install(home).succeeded();
    try (InputStream held = Files.newInputStream(home.resolve(LIBRARY))) {
      install(home, Artifacts.FIXTURES).succeeded();
      assertArrayEquals(Files.readAllBytes(Artifacts.STOCK), held.readAllBytes());
    }
    assertEquals(-1, Files.mismatch(Artifacts.FIXTURES, home.resolve(LIBRARY)));
    assertEquals(List.of(LIBRARY, JAR, OTHER), files());
  }

  @Test
  void uninstallsOnlyItsOwnFiles() throws Exception {
    install(home).succeeded();
    uninstall(home).succeeded();
    uninstall(home).succeeded();
    assertEquals(List.of(OTHER), files());
  }

  @Test
  void badArgumentsChangeNothing() throws Exception {
    assertContains(install(home.getParent()).failed(), "not a Hadoop 3 installation");
    assertContains(install(home, home.resolve("absent.so")).failed(), "absent.so is not a file");
    assertContains(install(home, home.resolve(OTHER)).failed(), "other.jar is not a library");
    assertContains(
        new Command(SCRIPT, "--package", home, home, Artifacts.FIXTURES).run().failed(),
        "hadoop-jni.jar");
    assertEquals(List.of(OTHER), files());
  }

  private String mode(String file) throws Exception {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve(file)));
  }

  private List<String> files() throws Exception {
    try (Stream<Path> all = Files.walk(home)) {
      return all.filter(Files::isRegularFile)
          .map(file -> home.relativize(file).toString())
          .sorted()
          .toList();
    }
  }
}
