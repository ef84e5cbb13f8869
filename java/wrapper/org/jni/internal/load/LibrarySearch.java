package org.jni.internal.load;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Finds a job's library, and remembers where it looked. */
@InterfaceAudience.Private
public final class LibrarySearch {
  public static final String SETTING = "rust.library";
  public static final String NAME = "JNITest";
  public static final String FILE_NAME = System.mapLibraryName(NAME);

  private final String named;
  private final Configuration conf;
  private final List<String> tried = new ArrayList<>();

  public LibrarySearch(Configuration conf) {
    this(conf.get(SETTING, ""), conf);
  }

  /** {@code named} stands for the value of the setting. */
  public LibrarySearch(String named, Configuration conf) {
    this.named = named;
    this.conf = conf;
  }

  /** As much of the running job's settings as can be learned without being handed them. */
  public static Configuration settingsOfThisProcess() {
    Configuration conf = new Configuration(false);
    File jobSettings = new File(MRJobConfig.JOB_CONF_FILE);
    File link = new File(FILE_NAME);
    if (inContainer() && jobSettings.isFile()) {
      conf.addResource(new Path(jobSettings.toURI()));
    }
    // Hadoop links -files into the working directory. A plain file there is not the job's.
    if (Files.isSymbolicLink(link.toPath()) && link.exists()) {
      conf.set(MRJobConfig.CACHE_LOCALFILES, FILE_NAME);
    }
    return conf;
  }

  /** This JVM's architecture, as Rust and the folders of a job's jar name it. */
  public static String thisMachine() {
    String name = System.getProperty("os.arch");
    return name.equals("amd64") ? "x86_64" : name;
  }

  public static boolean inContainer() {
    return System.getenv("CONTAINER_ID") != null;
  }

  /** Returns null if there is none. One that the job names is returned even if it is missing. */
  public Library find() throws IOException {
    Library own = findOwn();
    return own != null ? own : findInstalled();
  }

  /** The library that the job names, ships or has in its jar, or null. */
  public Library findOwn() throws IOException {
    if (!named.isEmpty()) {
      tried.add(SETTING + "=" + named);
      Library shipped = named.contains("/") ? null : shipped(named);
      return shipped != null ? shipped : named(named);
    }
    tried.add(SETTING + " (not set)");
    Library library = shipped(FILE_NAME);
    return library != null ? library : packed();
  }

  public String placesTried() {
    return "Places tried: " + String.join("; ", tried);
  }

  private Library named(String name) throws IOException {
    return name.matches("\\w+:/.*")
        ? Library.at(new Path(name), SETTING, conf)
        : Library.local(new File(name), SETTING);
  }

  private Library shipped(String name) throws IOException {
    tried.add(name + " among the job's -files");
    Path file = ShippedFiles.find(conf, name);
    return file == null ? null : Library.at(file, "-files", conf);
  }

  private Library packed() throws IOException {
    File stray = new File(FILE_NAME).getCanonicalFile();
    ClassLoader[] loaders = {conf.getClassLoader(), LibrarySearch.class.getClassLoader()};
    for (String name : new String[] {"native/" + thisMachine() + "/" + FILE_NAME, FILE_NAME}) {
      tried.add(name + " in the job's jar");
      for (ClassLoader loader : loaders) {
        for (URL url : Collections.list(loader.getResources(name))) {
          Library library = Library.resource(url, "the job's jar");
          // The working directory is often on the class path, but it is no part of the job.
          if (library.file() == null || !library.file().getCanonicalFile().equals(stray)) {
            return library;
          }
        }
      }
    }
    return null;
  }

  /** Looks where {@code System.loadLibrary} does, which would not tell which file it took. */
  public Library findInstalled() {
    for (String folder : System.getProperty("java.library.path", "").split(File.pathSeparator)) {
      File file = new File(folder.isEmpty() ? "." : folder, FILE_NAME);
      tried.add(file.getPath());
      if (file.exists()) {
        return Library.installed(file);
      }
    }
    return null;
  }
}
