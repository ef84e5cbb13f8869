package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** Gives {@code -D} options to a driver that may parse none, as the last of its site files. */
final class DriverSettings {
  private static final String FILE = "hadoop-jni-site.xml";

  private DriverSettings() {}

  /** Each option is {@code -DKEY=VALUE}. The folder must be on the driver's class path. */
  static void addToEveryConfiguration(List<String> options, File folder) throws IOException {
    Configuration parsed = new Arguments(options).conf;
    Configuration given = new Configuration(false);
    for (String option : options) {
      String key = option.substring("-D".length(), option.indexOf('='));
      given.set(key, parsed.getRaw(key));
    }
    try (OutputStream out = Files.newOutputStream(new File(folder, FILE).toPath())) {
      given.writeXml(out);
    }
    // HDFS would otherwise add its files after this one.
    HdfsConfiguration.init();
    Configuration.addDefaultResource(FILE);
  }
}
