package org.jni.tests.launcher;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.COUNTS;
import static org.jni.tests.launcher.Launchers.FIXTURES;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jni.tests.deploy.Cluster;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterRunTest {
  @Test
  void submitsThroughTheInstalledCommandAndShipsWhatTasksNeed(@TempDir Path folder)
      throws Exception {
    Cluster cluster = Cluster.shared();
    Path home = folder.resolve("a package, moved");
    new Command("cp", "-R", PACKAGE, home).run().succeeded();
    // Without the embedded Hadoop, only the installed one can run this.
    Files.move(home.resolve("lib/hadoop"), folder.resolve("unused"));
    String out = cluster.newPath();

    String output =
        new Command(home.resolve("bin/hadoop-jni"), "run", "wordcount", cluster.upload(TEXT), out)
            .with("HADOOP_CONF_DIR", cluster.confDir())
            .with("HADOOP_HOME", cluster.home())
            .run()
            .succeeded();

    assertEquals(List.of(COUNTS), cluster.parts(out));
    assertTrue(
        output.matches("(?s)Submitted job_\\S+ Track it at http://\\S+/application_.*"), output);
    assertContains(output, "Rust.BLOCK_READ_TASKS", "Output is in " + out);
  }

  @Test
  void aContainerThatCrashedIsExplained() throws Exception {
    Cluster cluster = Cluster.shared();
    List<String> options = List.of("-Dmapreduce.map.maxattempts=1", "-Drust.library=" + FIXTURES);

    String output =
        launcher("run", options, "deploy-faults", cluster.upload("!bottomless"), cluster.newPath())
            .with("HADOOP_CONF_DIR", cluster.confDir())
            .with("HADOOP_HOME", cluster.home())
            .run()
            .failed();

    assertContains(output, "deploy-faults failed: attempt_", "overflowed its stack");
  }

  @Test
  void theEmbeddedHadoopSubmitsTooAndShowsWhyATaskFailed() throws Exception {
    Cluster cluster = Cluster.shared();
    String in = cluster.newPath() + "/wide.txt";
    try (OutputStream file = cluster.hdfs().create(new org.apache.hadoop.fs.Path(in))) {
      file.write(TEXT.getBytes(UTF_16));
    }
    String out = cluster.newPath();

    String output =
        launcher("run", "-Dmapreduce.map.maxattempts=1", "wordcount", in, out)
            .with("HADOOP_CONF_DIR", cluster.confDir())
            .with("HADOOP_HOME", "/no/hadoop/here")
            .run()
            .failed();

    assertContains(output, "wordcount failed: attempt_", "wide.txt", "UTF-16");
    assertTrue(output.lines().count() < 6, output);
    assertFalse(cluster.hdfs().exists(new org.apache.hadoop.fs.Path(out)));
  }
}
