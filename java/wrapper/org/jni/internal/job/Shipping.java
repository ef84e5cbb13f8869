package org.jni.internal.job;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.internal.load.LibrarySearch;
import org.jni.internal.load.ShippedFiles;

/**
 * Sees that a job's tasks get the library and the wrapper, so that nodes need nothing installed.
 */
@InterfaceAudience.Private
public final class Shipping {
  private Shipping() {}

  /** Whether the job names, ships or packs a library. */
  public static boolean hasOwnLibrary(Configuration conf) throws IOException {
    return !conf.get(LibrarySearch.SETTING, "").isEmpty()
        || new LibrarySearch(conf).findOwn() != null;
  }

  /** Takes the job's own library, or else the first of the candidates that exists. */
  public static void library(Configuration conf, File... candidates) throws IOException {
    String named = conf.get(LibrarySearch.SETTING, "");
    Stream<File> files =
        named.contains("/")
            ? Stream.of(new File(named))
            : hasOwnLibrary(conf) ? Stream.empty() : Stream.of(candidates);
    File library = files.filter(file -> file != null && file.isFile()).findFirst().orElse(null);
    if (library != null && Settings.isLocal(conf)) {
      conf.set(LibrarySearch.SETTING, library.getAbsolutePath());
    } else if (library != null) {
      ShippedFiles.add(conf, library, LibrarySearch.FILE_NAME);
      conf.unset(LibrarySearch.SETTING);
    }
  }

  /** Where the package has the stock library. */
  static File packagedLibrary() throws IOException {
    return new File(wrapperJar().getParentFile(), "native/" + LibrarySearch.FILE_NAME);
  }

  /**
   * Classes that lie in a folder are those of the job's own jar, which {@code hadoop jar} unpacks.
   */
  static void wrapper(Configuration conf, File jar) throws IOException {
    String jobJar = conf.get(MRJobConfig.JAR);
    boolean isJobJar =
        jobJar != null
            && new File(new Path(jobJar).toUri().getPath()).getCanonicalFile().equals(jar);
    if (!Settings.isLocal(conf) && jar.isFile() && !isJobJar) {
      ShippedFiles.addJar(conf, jar);
    }
  }

  static File wrapperJar() throws IOException {
    try {
      return new File(Shipping.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .getCanonicalFile();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
