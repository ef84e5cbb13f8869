package org.jni.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;

/**
 * A NodeManager. Each but the first has a JVM of its own, so that it can be killed. Arguments:
 * FOLDER OWNER_PID NUMBER
 */
public final class Node {
  private final NodeManager manager = new NodeManager();

  Node(Configuration conf) {
    manager.init(conf);
    manager.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::killContainersAndHalt));
  }

  public static void main(String[] args) {
    try {
      Path cluster = Paths.get(args[0]);
      String name = "node-" + args[2];
      Configuration conf = new YarnConfiguration(new JobConf());
      conf.set(YarnConfiguration.NM_LOCAL_DIRS, cluster.resolve(name).toString());
      conf.set(YarnConfiguration.NM_LOCALIZER_ADDRESS, "localhost:0");
      conf.set(YarnConfiguration.NM_WEBAPP_ADDRESS, "localhost:0");
      conf.setInt("mapreduce.shuffle.port", 0);
      new Node(conf);
      Files.createFile(cluster.resolve(name + ".ready"));
      runUntilStopped(cluster, args[1]);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  static void runUntilStopped(Path cluster, String owner) throws InterruptedException {
    while (Files.exists(Paths.get("/proc", owner)) && Files.exists(cluster.resolve("pid"))) {
      Thread.sleep(100);
    }
    System.exit(0);
  }

  /** A clean stop would take a quarter of a minute, to save data that is about to be deleted. */
  private void killContainersAndHalt() {
    Collection<Container> containers = manager.getNMContext().getContainers().values();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    while (containers.stream().anyMatch(it -> it.getContainerState() != ContainerState.DONE)
        && System.nanoTime() < deadline) {
      containers.forEach(it -> it.sendKillEvent(ContainerExitStatus.ABORTED, "Cluster stopped"));
      // Long enough for the NodeManager to follow its SIGTERM with a SIGKILL.
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
    Runtime.getRuntime().halt(0);
  }
}
