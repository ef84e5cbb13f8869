package org.jni.internal.load;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Hadoop's distributed cache: the files that {@code -files} and {@code -libjars} give to tasks. */
@InterfaceAudience.Private
public final class ShippedFiles {
  /** Where Hadoop keeps those two lists until the job is submitted. */
  private static final String FILES = "tmpfiles";

  private static final String JARS = "tmpjars";

  private ShippedFiles() {}

  /** Tasks find the file as {@code link} in their folder. */
  public static void add(Configuration conf, File file, String link) {
    append(conf, FILES, uri(file) + "#" + link);
  }

  /** Hadoop refuses two jars of one name, so one that is listed already stays. */
  public static void addJar(Configuration conf, File jar) {
    if (conf.getStringCollection(JARS).stream()
        .noneMatch(other -> other.endsWith("/" + jar.getName()))) {
      append(conf, JARS, uri(jar));
    }
  }

  public static boolean has(Configuration conf, String link) throws IOException {
    return find(conf, link) != null;
  }

  public static boolean hasJars(Configuration conf) {
    return conf.get(JARS) != null;
  }

  /** Makes a local program the first file of a running task, which is the one that Pipes starts. */
  public static void putFirst(Configuration conf, File program) {
    for (String list : new String[] {MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_LOCALFILES}) {
      String others = conf.getRaw(list);
      conf.set(list, others == null ? program.getPath() : program + "," + others);
    }
  }

  /** The file that tasks know by this name: the task's own copy if there is one. Else null. */
  static Path find(Configuration conf, String name) throws IOException {
    // YARN lists its links as plain paths. Local mode lists URIs, under the files' original names.
    for (String link : conf.getStringCollection(MRJobConfig.CACHE_LOCALFILES)) {
      if (!link.startsWith("file:") && new File(link).getName().equals(name)) {
        return new Path(new File(link).toURI());
      }
    }
    for (String list : new String[] {FILES, MRJobConfig.CACHE_FILES}) {
      for (String entry : conf.getStringCollection(list)) {
        URI uri = URI.create(entry);
        Path path = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
        if (name.equals(uri.getFragment() != null ? uri.getFragment() : path.getName())) {
          boolean onDefaultFs = list.equals(MRJobConfig.CACHE_FILES) && uri.getScheme() == null;
          return onDefaultFs ? path.getFileSystem(conf).makeQualified(path) : path;
        }
      }
    }
    return null;
  }

  /** The settings are lists of URIs, and a URI may hold a bare comma. */
  private static String uri(File file) {
    return file.toURI().toString().replace(",", "%2C");
  }

  private static void append(Configuration conf, String list, String entry) {
    String others = conf.get(list, "");
    conf.set(list, others.isEmpty() ? entry : others + "," + entry);
  }
}
