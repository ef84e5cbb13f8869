package org.jni;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.load.Library;
import org.jni.load.LibraryLinker;
import org.jni.load.LibrarySearch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the job's Rust library. The first of these places that has one decides: the setting {@value
 * #SETTING}, the job's {@code -files}, the job's jar, and {@code java.library.path}, which holds
 * Hadoop's {@code lib/native}.
 */
public final class NativeLibrary {
  /** Names the library by its path, or by its name among the job's {@code -files}. */
  public static final String SETTING = LibrarySearch.SETTING;

  private static final Logger LOG = LoggerFactory.getLogger(NativeLibrary.class);

  /** Carries the settings of {@link #load} into the static initializer of {@link JNITest}. */
  private static final ThreadLocal<Configuration> REQUEST = new ThreadLocal<>();

  private static final Set<String> STAMPS_OF_LOADED_CONTENTS = new HashSet<>();
  private static final Set<String> SERVED_TASKS = new HashSet<>();

  private static Library loaded;
  private static String loadedChecksum;

  /** Why the loaded library is unusable. A class loader can never let go of a library. */
  private static String refusal;

  private NativeLibrary() {}

  /**
   * Makes sure that this job's library is the loaded one. Cheap to repeat.
   *
   * @throws IOException if it is missing or unusable, or another library was loaded before it
   */
  public static void load(Configuration conf) throws IOException {
    // The initializer runs before our lock is taken: the other order deadlocks with PrintLine.
    REQUEST.set(conf);
    try {
      Class.forName(JNITest.class.getName(), true, JNITest.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IOException(
          "PrintLine failed to load the Rust library earlier in this JVM. To be able to retry,"
              + " call NativeLibrary.load(conf) before PrintLine",
          e);
    } finally {
      REQUEST.remove();
    }
    findAndLoad(conf);
  }

  /** The path, checksum and versions of the library that {@link #load} loaded. */
  public static synchronized String describeLoaded() {
    if (loaded == null || refusal != null) {
      throw new IllegalStateException("No Rust library is loaded");
    }
    return String.format(
        "%s, %s, release %s, bridge version %d",
        loaded, loadedChecksum, JNITest.release(), JNITest.bridgeVersion());
  }

  /** The bridge version that this jar needs of a library. */
  public static int bridgeVersion() {
    return JNITest.BRIDGE_VERSION;
  }

  /** Called by the static initializer of {@link JNITest}, which is given no settings. */
  static void loadForPrintLine() {
    Configuration requested = REQUEST.get();
    try {
      findAndLoad(requested != null ? requested : LibrarySearch.settingsOfThisProcess());
    } catch (IOException | IllegalArgumentException e) {
      // An initializer that throws ruins its class, so load() is left to meet the failure again.
      if (requested == null) {
        throw (UnsatisfiedLinkError) new UnsatisfiedLinkError(e.getMessage()).initCause(e);
      }
    }
  }

  private static synchronized void findAndLoad(Configuration conf) throws IOException {
    String task = conf.get(MRJobConfig.TASK_ATTEMPT_ID);
    // A combiner asks once for each partition of each spill, and a search may call the NameNode.
    String request = task + " " + conf.get(SETTING);
    if (SERVED_TASKS.contains(request)) {
      return;
    }
    LibrarySearch search = new LibrarySearch(conf);
    Library wanted = search.find();
    if (loaded == null) {
      link(wanted, search, conf);
    } else if (wanted != null) {
      requireLoadedContents(wanted);
    }
    if (refusal != null) {
      throw new IOException(refusal);
    }
    if (task != null) {
      SERVED_TASKS.add(request);
      LOG.info("Rust library of {}: {}", task, describeLoaded());
    }
  }

  private static void link(Library library, LibrarySearch search, Configuration conf)
      throws IOException {
    if (library == null) {
      throw new IOException(
          "Found no Rust library. Ship it with -files, put it in the job's jar, or install it in"
              + " Hadoop's lib/native. "
              + search.placesTried());
    }
    try {
      loadedChecksum = library.checksum();
      LibraryLinker.link(library, conf);
    } catch (IOException e) {
      throw new IOException(
          "Cannot load " + library + ": " + e.getMessage() + ". " + search.placesTried(), e);
    }
    loaded = library;
    STAMPS_OF_LOADED_CONTENTS.add(library.stamp());
    refusal = shakeHands();
  }

  /** Returns why the library just linked cannot serve this jar, or null. */
  private static String shakeHands() {
    try {
      int version = JNITest.bridgeVersion();
      if (version != JNITest.BRIDGE_VERSION) {
        return String.format(
            "%s has bridge version %d, but this hadoop-jni.jar needs bridge version %d. Rebuild the"
                + " library with the jar's release of the hadoop-jni crate, or use its own jar",
            loaded, version, JNITest.BRIDGE_VERSION);
      }
      JNITest.register();
      return null;
    } catch (UnsatisfiedLinkError e) {
      return loaded + " was not built with hadoop_jni::export!: it lacks " + e.getMessage();
    } catch (Exception e) {
      return loaded + " failed to start: " + e;
    }
  }

  private static void requireLoadedContents(Library wanted) throws IOException {
    if (STAMPS_OF_LOADED_CONTENTS.contains(wanted.stamp())) {
      return;
    }
    String checksum = wanted.checksum();
    if (!checksum.equals(loadedChecksum)) {
      throw new IOException(
          String.format(
              "This job's library is %s, %s, but its class loader already holds %s, %s. Run each"
                  + " library in a JVM of its own. If PrintLine loaded the first one, call"
                  + " NativeLibrary.load(conf) before PrintLine",
              wanted, checksum, loaded, loadedChecksum));
    }
    STAMPS_OF_LOADED_CONTENTS.add(wanted.stamp());
  }
}
