package org.jni.internal.job;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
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

  /** Takes the job's own library, or else {@code other} if that is a file. */
  public static void library(Configuration conf, File other) throws IOException {
    File named = new File(conf.get(LibrarySearch.SETTING, ""));
    boolean isShipped = ShippedFiles.has(conf, named.getPath());
    File library = named.isFile() && !isShipped ? named : hasOwnLibrary(conf) ? null : other;
    if (library == null || !library.isFile()) {
      return;
    } else if (Settings.isLocal(conf)) {
      conf.set(LibrarySearch.SETTING, library.getAbsolutePath());
    } else if (ShippedFiles.has(conf, LibrarySearch.FILE_NAME)) {
      ShippedFiles.add(conf, library, "named-" + LibrarySearch.FILE_NAME);
      conf.set(LibrarySearch.SETTING, "named-" + LibrarySearch.FILE_NAME);
    } else {
      ShippedFiles.add(conf, library, LibrarySearch.FILE_NAME);
      conf.unset(LibrarySearch.SETTING);
    }
  }

  /**
   * The package's stock library. Null unless the wrapper is the package's, and no unpacked copy.
   */
  static File libraryBeside(File wrapper) {
    boolean isPackaged = wrapper.isFile() && wrapper.getParentFile().getName().equals("lib");
    return isPackaged
        ? new File(wrapper.getParentFile(), "native/" + LibrarySearch.FILE_NAME)
        : null;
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
