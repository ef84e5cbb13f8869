package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole local job on Debian's arm64 JRE, under QEMU. */
@Tag("slow")
@Tag("portable")
class Aarch64Test {
  private static final Path LIBRARY =
      Cluster.ROOT.resolve("target/aarch64-unknown-linux-gnu/debug/libJNITest.so");

  @TempDir Path folder;

  @Test
  void aJobThatSpillsGivesJavasResult() throws Exception {
    List<String> printed =
        new Command(Cluster.ROOT.resolve("tests/aarch64/sysroot"))
            .run()
            .succeeded()
            .lines()
            .toList();
    Path sysroot = Path.of(printed.get(printed.size() - 1));
    String text = Words.text(1, 100_000);
    Files.writeString(folder.resolve("in"), text);
    String log =
        new Command(
                List.of("qemu-aarch64", "-L", sysroot),
                sysroot.resolve("usr/lib/jvm/java-17-openjdk-arm64/bin/java"),
                // Java's usual helper for starting chmod is an arm64 program too.
                "-Djdk.lang.Process.launchMechanism=fork",
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XshowSettings:properties"),
                List.of("-cp", Artifacts.WRAPPER + ":" + Artifacts.PACKAGE + "/lib/hadoop/*"),
                List.of("org.jni.launcher.Launcher", "run"),
                YarnJob.options("rust.library=" + LIBRARY, "mapreduce.task.io.sort.mb=1"),
                List.of("wordcount", "in", "out"))
            .in(folder)
            .run()
            .succeeded();
    assertContains(log, "os.arch = aarch64");
    Words.assertSameParts(
        Words.countedByJava(folder, 1, text),
        List.of(Files.readString(folder.resolve("out/part-r-00000"))));
  }
}
