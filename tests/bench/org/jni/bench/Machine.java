package org.jni.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.util.VersionInfo;

/** The hardware and software that a result came from. */
final class Machine {
  private Machine() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        "%d cores of %s, %d GiB, %s, JDK %s, Hadoop %s",
        system.getAvailableProcessors(),
        processor(),
        Math.round(system.getTotalMemorySize() / 0x1p30),
        system.getName(),
        System.getProperty("java.version"),
        VersionInfo.getVersion());
  }

  private static String processor() throws IOException {
    return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.split(":", 2)[1].trim())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
