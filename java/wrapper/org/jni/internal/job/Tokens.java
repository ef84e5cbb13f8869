package org.jni.internal.job;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jni.internal.load.LibrarySearch;
import org.slf4j.LoggerFactory;

/**
 * Under Kerberos a task reaches only those NameNodes whose token its job has. Hadoop gets the
 * tokens for inputs, outputs and shipped files. This adds those for a library or a path that a
 * setting of the job names.
 */
final class Tokens {
  private static final Pattern FILE_SYSTEM =
      Pattern.compile("(?:^|,)\\s*((?:hdfs|s?webhdfs|viewfs)://[^/,\\s]+)");

  private Tokens() {}

  static void obtain(Configuration conf, Credentials credentials) {
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    for (String key : conf.getPropsWithPrefix("").keySet()) {
      Matcher named = FILE_SYSTEM.matcher(conf.get(key, ""));
      while (named.find() && isForRust(conf, key)) {
        try {
          TokenCache.obtainTokensForNamenodes(
              credentials, new Path[] {new Path(named.group(1) + "/")}, conf);
        } catch (IOException | IllegalArgumentException e) {
          // No task may ever open it.
          LoggerFactory.getLogger(Tokens.class)
              .warn("No token for {} of {}: {}", named.group(1), key, e.toString());
        }
      }
    }
  }

  /** A Java job's own settings are left alone, since a token that it never had may harm it. */
  private static boolean isForRust(Configuration conf, String key) {
    return key.equals(LibrarySearch.SETTING)
        || JobSetup.hasRustStep(conf) && Settings.isJobs(conf, key);
  }
}
