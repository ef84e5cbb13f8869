package org.jni.tests.deploy;

import static org.jni.tests.deploy.Artifacts.FIXTURES;
import static org.jni.tests.deploy.Command.assertContains;

import java.nio.file.Path;
import java.util.List;
import org.jni.tests.deploy.Deployment.Mode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs that bring their own wrapper and library to a cluster that has neither. */
@EnabledOnOs(OS.LINUX)
class ShippingTest {
  @TempDir Path folder;

  @Test
  void oneJarRunsInContainers() throws Exception {
    Deployment.oneJar(Cluster.shared(), folder).assertRuns(Mode.CONTAINERS);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = "CONTAINERS", mode = EnumSource.Mode.EXCLUDE)
  void oneJarRuns(Mode mode) throws Exception {
    Deployment.oneJar(Cluster.shared(), folder).assertRuns(mode);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void filesAndLibjarsRun(Mode mode) throws Exception {
    Deployment.shipped(Cluster.shared(), folder).assertRuns(mode);
  }

  @Tag("slow")
  @Test
  void aLibraryOfAnotherNameRunsFromHdfs() throws Exception {
    Cluster cluster = Cluster.shared();
    var library = new org.apache.hadoop.fs.Path(cluster.newPath(), "mine.so");
    cluster.hdfs().copyFromLocalFile(new org.apache.hadoop.fs.Path(FIXTURES.toUri()), library);
    List<?> options =
        List.of("-files", library, "-libjars", Artifacts.WRAPPER, "-D", "rust.library=mine.so");
    Path jar = Artifacts.thinJar(folder.resolve("job.jar"));
    new Deployment(cluster, jar, options, "mine.so (from -files)").assertRuns(Mode.CONTAINERS);
  }

  @Tag("slow")
  @Test
  void containersLackAWrapperThatOnlyTheClientHas() throws Exception {
    Cluster cluster = Cluster.shared();
    Path library = Artifacts.libraryIn(folder, FIXTURES);
    List<?> options = List.of("-files", library, "-D", "mapreduce.map.maxattempts=1");
    String output =
        new Deployment(cluster, Artifacts.thinJar(folder.resolve("job.jar")), options, "")
            .command(Mode.UBER, cluster.upload("line\n"), cluster.newPath())
            .with("HADOOP_CLASSPATH", Artifacts.WRAPPER)
            .run()
            .failed();
    assertContains(
        String.join("\n", cluster.logs(YarnJob.idIn(output), "syslog")),
        "ClassNotFoundException: Class org.jni.");
  }
}
