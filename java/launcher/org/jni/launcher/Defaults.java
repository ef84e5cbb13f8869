package org.jni.launcher;

import org.apache.hadoop.conf.Configuration;

/** Settings that replace Hadoop's defaults, but nothing that the user or the site chose. */
final class Defaults {
  private Defaults() {}

  static void set(Configuration conf, String key, Object value) {
    if (!isChosen(conf, key)) {
      conf.set(key, value.toString());
    }
  }

  static boolean isChosen(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null
        && !sources[sources.length - 1].matches("(core|mapred|yarn)-default\\.xml");
  }
}
