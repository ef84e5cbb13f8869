package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.ListIterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.GenericOptionsParser;

/** A command line: Hadoop's generic options, then operands. */
final class Arguments {
  private static final List<String> GENERIC_OPTIONS =
      Arrays.asList(
          "-D", "-archives", "-conf", "-files", "-fs", "-jt", "-libjars", "-tokenCacheFile");

  final Configuration conf = new JobConf();
  final List<String> operands;

  Arguments(List<String> words) throws IOException {
    checkOptions(words);
    String[] rest = new GenericOptionsParser(conf, words.toArray(new String[0])).getRemainingArgs();
    SettingNames.check(conf);
    operands = Arrays.asList(rest);
    for (String operand : operands) {
      if (operand.startsWith("-")) {
        throw new IllegalArgumentException(
            "option " + operand + " must come before the job's name");
      }
    }
  }

  static void require(boolean wellFormed, String usage) {
    if (!wellFormed) {
      throw new IllegalArgumentException("usage: hadoop-jni " + usage);
    }
  }

  /** Hadoop's parser ignores a setting without a value, a missing -conf, and a mistyped option. */
  private static void checkOptions(List<String> words) {
    for (ListIterator<String> rest = words.listIterator(); rest.hasNext(); ) {
      String option = rest.next();
      if (!option.startsWith("-")) {
        continue;
      }
      String value;
      if (GENERIC_OPTIONS.contains(option)) {
        if (!rest.hasNext()) {
          throw new IllegalArgumentException("option " + option + " needs a value");
        }
        value = rest.next();
      } else if (option.startsWith("-D")) {
        value = option.substring(2);
      } else {
        throw new IllegalArgumentException(
            "unknown option " + option + "; `hadoop-jni help` lists the options");
      }
      if (option.equals("-conf") && !new File(value).isFile()) {
        throw new IllegalArgumentException("settings file " + value + " does not exist");
      }
      if (option.startsWith("-D") && value.indexOf('=') < 1) {
        throw new IllegalArgumentException("option -D needs KEY=VALUE, but got '" + value + "'");
      }
    }
  }
}
