package org.jni.cluster;

import java.io.File;
import java.io.Reader;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Runs HDFS, YARN and the job history server in one JVM. Unlike Hadoop's mini cluster, it lends its
 * class path to no container. Arguments: FOLDER OWNER_PID JVM_OPTIONS SETTINGS_FILES [KEY=VALUE...]
 */
public final class Daemons {
  private Daemons() {}

  public static void main(String[] args) {
    try {
      Path cluster = Paths.get(args[0]);
      Properties settings = settings(args);
      new SiteFiles().write(settings, cluster, args[2]);
      if ("kerberos".equals(settings.get("hadoop.security.authentication"))) {
        Kerberos.start(cluster);
      }
      startAll(cluster);
      Node.runUntilStopped(cluster, args[1]);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static Properties settings(String[] args) throws Exception {
    Properties settings = new Properties();
    for (String file : args[3].split(File.pathSeparator)) {
      try (Reader in = Files.newBufferedReader(Paths.get(file))) {
        settings.load(in);
      }
    }
    for (String setting : Arrays.copyOfRange(args, 4, args.length)) {
      String[] keyAndValue = setting.split("=", 2);
      settings.setProperty(keyAndValue[0], keyAndValue[1]);
    }
    settings.values().removeIf(""::equals);
    return settings;
  }

  private static void startAll(Path cluster) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    Future<?> resourceManager = startApart(ResourceManager.class);
    startHdfs(Collections.emptyMap());
    Future<?> historyServer = startApart(JobHistoryServer.class);
    Configuration conf = new YarnConfiguration(new JobConf());
    Map<String, String> second = conf.getPropsWithPrefix("second.");
    if (!second.isEmpty()) {
      startHdfs(second);
    }
    resourceManager.get();
    new Node(conf);
    historyServer.get();
    Path addresses = cluster.resolve("addresses.new");
    Files.write(
        addresses,
        Arrays.asList(
            "# YARN:        http://" + conf.get("yarn.resourcemanager.webapp.address"),
            "# Job history: http://" + conf.get("mapreduce.jobhistory.webapp.address"),
            "# HDFS:        http://" + conf.get("dfs.namenode.http-address")));
    Files.move(addresses, cluster.resolve("addresses"));
  }

  private static void startHdfs(Map<String, String> settings) throws Exception {
    Configuration conf = new HdfsConfiguration();
    settings.forEach(conf::set);
    NameNode.format(new HdfsConfiguration(conf));
    NameNode nameNode = NameNode.createNameNode(new String[0], new HdfsConfiguration(conf));
    DataNode dataNode = DataNode.createDataNode(new String[0], conf);
    while (!dataNode.isDatanodeFullyStarted() || nameNode.isInSafeMode()) {
      Thread.sleep(50);
    }
  }

  /** In one class loader, every YARN daemon would serve the web pages of the last to start. */
  private static Future<?> startApart(Class<?> daemon) throws MalformedURLException {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(
            classPath.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    FutureTask<Object> main =
        new FutureTask<>(
            () ->
                loader
                    .loadClass(daemon.getName())
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]));
    Thread thread = new Thread(main);
    thread.setContextClassLoader(loader);
    thread.start();
    return main;
  }
}
