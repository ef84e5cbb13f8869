package org.jni.internal.job;

import java.io.File;
import java.io.IOException;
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

  /** Gives the library for a job that has none of its own, or null. */
  public interface Fallback {
    File get() throws IOException, InterruptedException;
  }

  /**
   * Takes the library that the job names, ships or packs, or else {@code other} if that is a file.
   * False if there is none.
   */
  public static boolean library(Configuration conf, Fallback other)
      throws IOException, InterruptedException {
    File named = new File(conf.get(LibrarySearch.SETTING, ""));
    boolean hasOwn = !named.getPath().isEmpty() || new LibrarySearch(conf).findOwn() != null;
    boolean isShipped = ShippedFiles.has(conf, named.getPath());
    File library = named.isFile() && !isShipped ? named : hasOwn ? null : other.get();
    if (library == null || !library.isFile()) {
      return hasOwn;
    } else if (Settings.isLocal(conf)) {
      conf.set(LibrarySearch.SETTING, library.getAbsolutePath());
    } else if (ShippedFiles.has(conf, LibrarySearch.FILE_NAME)) {
      ShippedFiles.add(conf, library, "named-" + LibrarySearch.FILE_NAME);
      conf.set(LibrarySearch.SETTING, "named-" + LibrarySearch.FILE_NAME);
    } else {
      ShippedFiles.add(conf, library, LibrarySearch.FILE_NAME);
      conf.unset(LibrarySearch.SETTING);
    }
    return true;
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
}
