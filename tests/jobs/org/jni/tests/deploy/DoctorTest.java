package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DoctorTest {
  @TempDir Path folder;

  @Test
  void reportsTheLibraryAndEveryVersion() throws Exception {
    assertContains(
        doctor().succeeded(),
        "Java       " + System.getProperty("java.version"),
        "Hadoop     " + VersionInfo.getVersion(),
        "Jar        " + Artifacts.WRAPPER.toRealPath() + ", release ",
        "Library    " + Artifacts.STOCK.toRealPath(),
        Files.size(Artifacts.STOCK) + " bytes",
        "Nothing to fix.");
  }

  @Test
  void failsOverALibraryThatDoesNotLoadButStillGivesTheVersions() throws Exception {
    Path library = Files.createFile(folder.resolve("empty.so"));
    assertContains(
        doctor("rust.library=" + library).failed(),
        "Hadoop     " + VersionInfo.getVersion(),
        "error: Cannot load " + library,
        "truncated");
  }

  @Test
  void warnsOfSettingsThatBreakTasks() throws Exception {
    String report =
        doctor(
                "mapreduce.framework.name=yarn",
                "mapreduce.map.memory.mb=1024",
                "mapreduce.map.java.opts=-Xmx1000m",
                "mapreduce.reduce.java.opts=-Djava.library.path=/opt/lzo",
                "mapreduce.admin.user.env=TZ=UTC",
                "rust.memory.reserve.mb=100")
            .succeeded();
    assertContains(
        report,
        "map tasks have 1024 MB, of which the heap is 900 MB",
        "warning: map tasks have under",
        "Remove it from mapreduce.reduce.java.opts",
        "warning: mapreduce.admin.user.env hides");
  }

  private Command.Result doctor(String... settings) throws Exception {
    return new Command(Artifacts.LAUNCHER, "doctor", YarnJob.options(settings))
        .with("JAVA_HOME", System.getProperty("java.home"))
        .in(folder)
        .run();
  }
}
