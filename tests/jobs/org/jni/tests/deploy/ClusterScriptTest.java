package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ClusterScriptTest {
  @Test
  void statusPrintsTheSettingsAndWorkingAddresses() throws Exception {
    Cluster cluster = Cluster.shared();
    String status = cluster.script("status").succeeded();
    assertContains(status, "export HADOOP_CONF_DIR=" + cluster.confDir());
    assertContains(page(status, "YARN", "/cluster/apps"), "All Applications");
    assertContains(page(status, "Job history", "/jobhistory"), "Retired Jobs");
    assertContains(cluster.script("start", "--no-build").failed(), "already running");
  }

  /** The shuffle is one of the servers that Hadoop itself would open to the network. */
  @Test
  void theShuffleListensOnLoopbackOnly() throws Exception {
    int port = Cluster.shared().configuration().getInt("mapreduce.shuffle.port", 0);
    List<String> listeners =
        Files.readAllLines(Path.of("/proc/net/tcp")).stream()
            .map(line -> line.trim().split(" +"))
            .filter(socket -> socket[1].endsWith(":%04X".formatted(port)) && socket[3].equals("0A"))
            .map(socket -> socket[1].substring(0, 8))
            .toList();
    assertEquals(List.of("0100007F"), listeners);
  }

  @Test
  void aNameCannotLeaveTheClustersFolder() throws Exception {
    Command stop = new Command(Cluster.ROOT.resolve("scripts/cluster"), "stop", "--name", "../x");
    assertContains(stop.run().failed(), "a cluster's name");
  }

  private static String page(String status, String daemon, String path) throws Exception {
    String address = status.replaceFirst("(?s).*# " + daemon + ": +(\\S+).*", "$1");
    try (InputStream in =
        URI.create(address + path).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
