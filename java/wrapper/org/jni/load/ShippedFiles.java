package org.jni.load;

import java.io.File;
import org.apache.hadoop.conf.Configuration;

/** The local files that Hadoop uploads for a job's tasks, as {@code -files} names them. */
public final class ShippedFiles {
  private static final String SETTING = "tmpfiles";

  private ShippedFiles() {}

  /** Tasks find the file as {@code link} in their folder. */
  public static void add(Configuration conf, File file, String link) {
    // The setting is a list of URIs, and a URI may hold a bare comma.
    String uri = file.toURI().toString().replace(",", "%2C") + "#" + link;
    String others = conf.get(SETTING, "");
    conf.set(SETTING, others.isEmpty() ? uri : others + "," + uri);
  }
}
