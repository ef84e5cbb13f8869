package org.jni.tests.deploy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jni.tests.deploy.Deployment.Mode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs on a cluster whose Hadoop has a wrapper and a library installed. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class InstalledTest {
  private static Cluster cluster;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    cluster = new Cluster();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @AfterEach
  void uninstall() throws Exception {
    InstallScriptTest.uninstall(cluster.home()).succeeded();
  }

  @ParameterizedTest
  @EnumSource
  void plainCopiesRun(Mode mode) throws Exception {
    Artifacts.libraryIn(cluster.home().resolve("lib/native"), Artifacts.FIXTURES);
    Files.copy(Artifacts.WRAPPER, cluster.home().resolve(InstallScriptTest.JAR));
    Deployment.installed(cluster, folder).assertRuns(mode);
  }

  @ParameterizedTest
  @EnumSource
  void scriptInstallationRuns(Mode mode) throws Exception {
    InstallScriptTest.install(cluster.home(), Artifacts.FIXTURES).succeeded();
    Deployment.installed(cluster, folder).assertRuns(mode);
  }

  @ParameterizedTest
  @EnumSource(names = {"UBER", "LOCAL"})
  void filesBeatTheStockLibrary(Mode mode) throws Exception {
    installStockAndLeaveAStaleCopy();
    Deployment.shipped(cluster, folder).assertRuns(mode);
  }

  @ParameterizedTest
  @EnumSource(names = {"JOB_CLASS_LOADER", "LOCAL"})
  void theJobsJarBeatsTheStockLibrary(Mode mode) throws Exception {
    installStockAndLeaveAStaleCopy();
    Deployment.oneJar(cluster, folder).assertRuns(mode);
  }

  private void installStockAndLeaveAStaleCopy() throws Exception {
    InstallScriptTest.install(cluster.home()).succeeded();
    Artifacts.libraryIn(folder, Artifacts.STOCK);
  }
}
