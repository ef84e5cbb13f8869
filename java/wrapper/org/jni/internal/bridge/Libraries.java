package org.jni.internal.bridge;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.internal.load.Library;
import org.jni.internal.load.LibraryLinker;
import org.jni.internal.load.LibrarySearch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The libraries that this JVM has loaded. Each stays for as long as the wrapper's classes do. */
@InterfaceAudience.Private
public final class Libraries {
  private static final Logger LOG = LoggerFactory.getLogger(Libraries.class);

  /** Carries the settings of {@link #load} into the static initializer of the native class. */
  private static final ThreadLocal<Configuration> REQUEST = new ThreadLocal<>();

  private static final Map<String, LoadedLibrary> BY_CHECKSUM = new HashMap<>();
  private static final Map<String, LoadedLibrary> BY_STAMP = new HashMap<>();
  private static final Map<String, LoadedLibrary> BY_TASK = new HashMap<>();

  /** Why a library is unusable, by its checksum. */
  private static final Map<String, IOException> REFUSALS = new HashMap<>();

  /** A bridge that has no library yet. The first is the one whose {@code PrintLine} users call. */
  private static Bridge vacant;

  private static LoadedLibrary latest;

  private Libraries() {}

  /** The job's library. Cheap to repeat. */
  public static LoadedLibrary load(Configuration conf) throws IOException {
    return load(conf.get(LibrarySearch.SETTING, ""), conf);
  }

  /** The library that {@code name} names, or the job's if that is empty. */
  public static LoadedLibrary load(String name, Configuration conf) throws IOException {
    // The initializer runs before our lock is taken: the other order deadlocks with PrintLine.
    REQUEST.set(conf);
    try {
      Class.forName(BridgeLoader.NATIVE_CLASS, true, Libraries.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      LOG.debug("PrintLine has failed to load a library. Other calls can still have one", e);
    } finally {
      REQUEST.remove();
    }
    return findAndLoad(name, conf);
  }

  /** The jar or folder that a class came from. */
  public static File homeOf(Class<?> type) throws IOException {
    try {
      return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI())
          .getCanonicalFile();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** The library that was asked for last, or null. */
  public static synchronized LoadedLibrary latest() {
    return latest;
  }

  /** Called as a copy of the native class is initialized. {@code PrintLine} may come next. */
  public static void initialize(Bridge bridge) {
    if (bridge.getClass().getClassLoader() instanceof BridgeLoader) {
      return;
    }
    Configuration requested = REQUEST.get();
    Configuration conf = requested != null ? requested : LibrarySearch.settingsOfThisProcess();
    synchronized (Libraries.class) {
      vacant = bridge;
      try {
        findAndLoad(conf.get(LibrarySearch.SETTING, ""), conf);
      } catch (IOException | IllegalArgumentException e) {
        // An initializer that throws ruins its class, so load() is left to meet the failure again.
        if (requested == null) {
          vacant = null;
          throw (UnsatisfiedLinkError) new UnsatisfiedLinkError(e.getMessage()).initCause(e);
        }
      }
    }
  }

  private static synchronized LoadedLibrary findAndLoad(String name, Configuration conf)
      throws IOException {
    String task = conf.get(MRJobConfig.TASK_ATTEMPT_ID);
    // A combiner asks once for each partition of each spill, and a search may call the NameNode.
    LoadedLibrary library = BY_TASK.get(task + " " + name);
    if (library == null) {
      library = search(new LibrarySearch(name, conf), conf);
      if (task != null) {
        BY_TASK.put(task + " " + name, library);
        LOG.info("Rust library of {}: {}", task, library);
      }
    }
    return latest = library;
  }

  private static LoadedLibrary search(LibrarySearch search, Configuration conf) throws IOException {
    Library file = search.find();
    if (file == null && BY_CHECKSUM.size() == 1) {
      // PrintLine and code outside a task may know of no library but the one that is loaded.
      return BY_CHECKSUM.values().iterator().next();
    } else if (file == null) {
      throw new IOException(
          "Found no Rust library. Ship it with -files, put it in the job's jar, or install it in"
              + " Hadoop's lib/native. "
              + search.placesTried());
    }
    if (!BY_STAMP.containsKey(file.stamp())) {
      BY_STAMP.put(file.stamp(), loadContents(file, search, conf));
    }
    return BY_STAMP.get(file.stamp());
  }

  private static LoadedLibrary loadContents(Library file, LibrarySearch search, Configuration conf)
      throws IOException {
    String checksum;
    try {
      checksum = file.checksum();
      if (!BY_CHECKSUM.containsKey(checksum) && !REFUSALS.containsKey(checksum)) {
        link(file, checksum, conf);
      }
    } catch (IOException e) {
      throw new IOException(
          "Cannot load " + file + ": " + e.getMessage() + ". " + search.placesTried(), e);
    }
    if (REFUSALS.containsKey(checksum)) {
      throw new IOException(REFUSALS.get(checksum).getMessage());
    }
    return BY_CHECKSUM.get(checksum);
  }

  private static void link(Library file, String checksum, Configuration conf) throws IOException {
    if (vacant == null) {
      vacant = BridgeLoader.newBridge();
    }
    Bridge bridge = vacant;
    LibraryLinker.link(file, bridge::link, conf);
    vacant = null;
    try {
      BY_CHECKSUM.put(checksum, new LoadedLibrary(bridge, file, checksum));
    } catch (IOException refusal) {
      REFUSALS.put(checksum, refusal);
    }
  }
}
