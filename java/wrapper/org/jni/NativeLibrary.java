package org.jni;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jni.internal.bridge.Bridge;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.LoadedLibrary;
import org.jni.internal.load.LibrarySearch;

/**
 * Loads the job's Rust library. The first of these places that has one decides: the setting {@value
 * #SETTING}, the job's {@code -files}, the job's jar, and {@code java.library.path}, which holds
 * Hadoop's {@code lib/native}.
 */
public final class NativeLibrary {
  /** Names the library by its path, or by its name among the job's {@code -files}. */
  public static final String SETTING = LibrarySearch.SETTING;

  private NativeLibrary() {}

  /**
   * Loads this job's library, unless that has been done. Cheap to repeat.
   *
   * @throws IOException if it is missing or unusable
   */
  public static void load(Configuration conf) throws IOException {
    Libraries.load(conf);
  }

  /** The path, checksum and versions of the library that was asked for last. */
  public static String describeLoaded() {
    LoadedLibrary library = Libraries.latest();
    if (library == null) {
      throw new IllegalStateException("No Rust library is loaded");
    }
    return library.toString();
  }

  /** The bridge version that this jar needs of a library. */
  public static int bridgeVersion() {
    return Bridge.VERSION;
  }
}
