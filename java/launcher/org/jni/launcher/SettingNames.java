package org.jni.launcher;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;

/** Catches a misspelt setting of ours, which Hadoop would pass on to nobody. */
final class SettingNames {
  private static final String PREFIX = "rust.";
  private static final List<String> KNOWN =
      Arrays.asList(
          "bad.records.limit",
          "library",
          "mapper",
          "memory.reserve.mb",
          "pipes.job",
          "reducer",
          "tmp.dir",
          "tune");

  private SettingNames() {}

  /** A name that is like none of ours passes, since a user's job may read it. */
  static void check(Configuration conf) {
    for (String name : conf.getPropsWithPrefix(PREFIX).keySet()) {
      String typed = name.toLowerCase(Locale.ROOT);
      String nearest = Collections.min(KNOWN, Comparator.comparingInt(k -> distance(typed, k)));
      String meant = KNOWN.stream().filter(k -> k.startsWith(typed)).findFirst().orElse(nearest);
      boolean isAlike = meant.startsWith(typed) || distance(typed, meant) <= meant.length() * 2 / 5;
      if (isAlike && !meant.equals(name)) {
        throw new IllegalArgumentException(
            "unknown setting " + PREFIX + name + "; did you mean " + PREFIX + meant + "?");
      }
    }
  }

  /** How many characters must be added, dropped or changed to make one name of the other. */
  private static int distance(String one, String other) {
    int[] row = new int[other.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < one.length(); i++) {
      int[] above = row.clone();
      row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int change = above[j] + (one.charAt(i) == other.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(change, Math.min(row[j], above[j + 1]) + 1);
      }
    }
    return row[other.length()];
  }
}
