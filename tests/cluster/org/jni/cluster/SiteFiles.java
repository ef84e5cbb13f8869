package org.jni.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;

/** Turns the cluster's settings into Hadoop's site files. */
final class SiteFiles {
  /** Below the ports that Linux gives to outgoing connections, which could take ours. */
  private int nextPort = 10_000 + new Random().nextInt(22_000);

  void write(Properties settings, Path cluster, String jvmOptions) throws IOException {
    Map<String, Configuration> files = new HashMap<>();
    for (String key : settings.stringPropertyNames()) {
      String value =
          settings
              .getProperty(key)
              .replace("{dir}", cluster.toString())
              .replace("{jvm}", jvmOptions);
      if (value.contains("{port}")) {
        value = value.replace("{port}", String.valueOf(freePort()));
      }
      files.computeIfAbsent(fileOf(key), name -> new Configuration(false)).set(key, value);
    }
    for (Map.Entry<String, Configuration> file : files.entrySet()) {
      Path path = cluster.resolve("hadoop/etc/hadoop").resolve(file.getKey());
      try (OutputStream out = Files.newOutputStream(path)) {
        file.getValue().writeXml(out);
      }
    }
  }

  private static String fileOf(String key) {
    if (key.startsWith("mapreduce.") || key.startsWith("yarn.app.mapreduce.")) {
      return "mapred-site.xml";
    }
    if (key.startsWith("yarn.scheduler.capacity.")) {
      return "capacity-scheduler.xml";
    }
    if (key.startsWith("ssl.")) {
      return "ssl-" + key.split("\\.")[1] + ".xml";
    }
    if (key.startsWith("yarn.")) {
      return "yarn-site.xml";
    }
    return key.startsWith("dfs.") ? "hdfs-site.xml" : "core-site.xml";
  }

  private int freePort() throws IOException {
    for (int attempt = 0; ; attempt++) {
      try (ServerSocket socket =
          new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException taken) {
        if (attempt == 100) {
          throw taken;
        }
      }
    }
  }
}
