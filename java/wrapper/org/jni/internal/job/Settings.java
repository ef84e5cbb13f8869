package org.jni.internal.job;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jni.internal.task.Fronts;

/**
 * The one rule for whose value a setting has. From weakest to strongest: Hadoop's defaults, the
 * site's files, the Rust job, and the user's driver or command line.
 *
 * <p>A value that differs from the first three is the user's. So is one that the user sets to the
 * same again, as long as Hadoop still knows where each entry came from. In a configuration that was
 * copied entry by entry it does not, and the values alone decide.
 */
@InterfaceAudience.Private
public final class Settings {
  private static final String SOURCE = "hadoop-jni";
  private static final String COMMAND_LINE = "from command line";

  /** Before a setting's name: the value that was given here, and the one that it replaced. */
  private static final String APPLIED = "rust.applied.";

  private static final String REPLACED = "rust.replaced.";

  private static final String UNSET = "(unset)";

  /** Defaults that nobody sets, from each of two files. In a copy, they too look as if set. */
  private static final String[] WITNESSES = {
    "hadoop.common.configuration.version", "mapreduce.task.userlog.limit.kb"
  };

  private Settings() {}

  public static boolean isLocal(Configuration conf) {
    String local = MRConfig.LOCAL_FRAMEWORK_NAME;
    return local.equals(conf.get(MRConfig.FRAMEWORK_NAME, local));
  }

  /** Whether the driver or the command line made a setting. */
  public static boolean isUsers(Configuration conf, String key) {
    String value = conf.getRaw(key);
    String source = source(conf, key);
    if (value == null || source.equals(SOURCE) || isFile(source, "default|site")) {
      return false;
    }
    if (source.equals(COMMAND_LINE) || knowsOrigins(conf)) {
      return true;
    }
    Configuration files = new JobConf();
    return !Arrays.asList(conf.getRaw(APPLIED + key), files.getRaw(key), files.get(key))
        .contains(value);
  }

  /** Whether the user or the Rust job made a setting. */
  static boolean isJobs(Configuration conf, String key) {
    return isUsers(conf, key) || conf.getRaw(APPLIED + key) != null;
  }

  /** Whether the user, the Rust job or the site made a setting. */
  public static boolean isChosen(Configuration conf, String key) {
    return isJobs(conf, key)
        || isFile(source(knowsOrigins(conf) ? conf : new JobConf(), key), "site");
  }

  /** Replaces one of Hadoop's defaults, with a value that is just as weak. */
  public static void setDefault(Configuration conf, String key, Object value) {
    if (!isChosen(conf, key)) {
      conf.set(key, value.toString(), SOURCE + "-default.xml");
    }
  }

  /** Makes a setting for the Rust job, unless the user has made it. */
  static void suggest(Configuration conf, String name, String value) {
    String key = currentName(name);
    if (!isUsers(conf, key)) {
      apply(conf, key, value);
    }
  }

  /** Makes a setting for the Rust job, in a way that can be taken back. Null unsets it. */
  static void apply(Configuration conf, String key, String value) {
    if (conf.getRaw(APPLIED + key) == null || isUsers(conf, key)) {
      Fronts.move(conf, key, REPLACED + key);
    }
    conf.set(APPLIED + key, Objects.toString(value, UNSET));
    conf.unset(key);
    if (value != null) {
      conf.set(key, value, SOURCE);
    }
  }

  /** Applies every setting in which {@code changed}, a copy of {@code conf}, has come to differ. */
  public static void applyChanges(Configuration conf, Configuration changed) {
    Set<String> keys = new HashSet<>();
    conf.forEach(entry -> keys.add(entry.getKey()));
    changed.forEach(entry -> keys.add(entry.getKey()));
    for (String key : keys) {
      if (!Configuration.isDeprecated(key)
          && !Objects.equals(conf.getRaw(key), changed.getRaw(key))) {
        apply(conf, key, changed.getRaw(key));
      }
    }
  }

  /** Undoes {@link #apply}, unless the user has made the setting since. */
  static void takeBack(Configuration conf, String key) {
    if (conf.getRaw(APPLIED + key) != null && !isUsers(conf, key)) {
      Fronts.move(conf, REPLACED + key, key);
    }
    conf.unset(APPLIED + key);
    conf.unset(REPLACED + key);
  }

  /** The settings that were made for a Rust job. */
  static Set<String> applied(Configuration conf) {
    return conf.getPropsWithPrefix(APPLIED).keySet();
  }

  /** Hadoop keeps the origin of a value only under its current name. */
  private static String currentName(String name) {
    Configuration probe = new Configuration(false);
    probe.set(name, "");
    return probe.getPropsWithPrefix("").keySet().stream()
        .filter(key -> !Configuration.isDeprecated(key))
        .findFirst()
        .orElse(name);
  }

  private static boolean knowsOrigins(Configuration conf) {
    return Stream.of(WITNESSES).allMatch(witness -> isUntouched(conf, witness));
  }

  private static boolean isUntouched(Configuration conf, String key) {
    return conf.getRaw(key) == null || isFile(source(conf, key), "default|site");
  }

  /** Hadoop names a file from the class path so, and any other by its whole path. */
  private static boolean isFile(String source, String kinds) {
    return source.matches("[\\w-]+-(" + kinds + ")\\.xml");
  }

  private static String source(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    if (sources == null || sources.length == 0) {
      return "";
    }
    // A site file that Hadoop wrote also says where the writer had each value from.
    return Stream.of(sources)
        .filter(source -> isFile(source, "site"))
        .findFirst()
        .orElse(sources[0]);
  }
}
