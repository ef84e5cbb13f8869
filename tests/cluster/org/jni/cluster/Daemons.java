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
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Runs HDFS, YARN and the job history server in one JVM. Unlike Hadoop's mini cluster, it lends its
 * class path to no container. Arguments: FOLDER OWNER_PID JVM_OPTIONS SETTINGS_FILE [KEY=VALUE...]
 */
public final class Daemons {
  private Daemons() {}

  public static void main(String[] args) {
    try {
      Path cluster = Paths.get(args[0]);
      new SiteFiles().write(settings(args), cluster, args[2]);
      NodeManager nodeManager = startAll(cluster);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> killContainersAndHalt(nodeManager)));
      Path owner = Paths.get("/proc", args[1]);
      while (Files.exists(owner) && Files.exists(cluster.resolve("pid"))) {
        Thread.sleep(100);
      }
      System.exit(0);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static Properties settings(String[] args) throws Exception {
    Properties settings = new Properties();
    try (Reader in = Files.newBufferedReader(Paths.get(args[3]))) {
      settings.load(in);
    }
    for (String setting : Arrays.copyOfRange(args, 4, args.length)) {
      String[] keyAndValue = setting.split("=", 2);
      settings.setProperty(keyAndValue[0], keyAndValue[1]);
    }
    settings.values().removeIf(""::equals);
    return settings;
  }

  private static NodeManager startAll(Path cluster) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    Future<?> resourceManager = startApart(ResourceManager.class);
    NameNode.format(new HdfsConfiguration());
    NameNode nameNode = NameNode.createNameNode(new String[0], new HdfsConfiguration());
    DataNode dataNode = DataNode.createDataNode(new String[0], new HdfsConfiguration());
    Future<?> historyServer = startApart(JobHistoryServer.class);
    resourceManager.get();
    Configuration conf = new YarnConfiguration(new JobConf());
    NodeManager nodeManager = new NodeManager();
    nodeManager.init(conf);
    nodeManager.start();
    historyServer.get();
    while (!dataNode.isDatanodeFullyStarted() || nameNode.isInSafeMode()) {
      Thread.sleep(50);
    }
    Path addresses = cluster.resolve("addresses.new");
    Files.write(
        addresses,
        Arrays.asList(
            "# YARN:        http://" + conf.get("yarn.resourcemanager.webapp.address"),
            "# Job history: http://" + conf.get("mapreduce.jobhistory.webapp.address"),
            "# HDFS:        http://" + conf.get("dfs.namenode.http-address")));
    Files.move(addresses, cluster.resolve("addresses"));
    return nodeManager;
  }

  /** A clean stop would take a quarter of a minute, to save data that is about to be deleted. */
  private static void killContainersAndHalt(NodeManager nodeManager) {
    Collection<Container> containers = nodeManager.getNMContext().getContainers().values();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    while (containers.stream().anyMatch(it -> it.getContainerState() != ContainerState.DONE)
        && System.nanoTime() < deadline) {
      containers.forEach(it -> it.sendKillEvent(ContainerExitStatus.ABORTED, "Cluster stopped"));
      // Long enough for the NodeManager to follow its SIGTERM with a SIGKILL.
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
    Runtime.getRuntime().halt(0);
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
