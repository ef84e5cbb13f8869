package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.jni.internal.load.LibrarySearch;

/** The jar that the user started, and the package's files around it, which need not exist. */
final class Installation {
  /** As it is before {@code -libjars} adds to it. */
  private static final ClassLoader LOADER = Thread.currentThread().getContextClassLoader();

  private static final File JAR = findJar();

  private Installation() {}

  static File jar() {
    return JAR;
  }

  private static File home() {
    return new File(JAR.getParentFile(), "..").toPath().normalize().toFile();
  }

  static File library() {
    return new File(JAR.getParentFile(), "native/" + LibrarySearch.FILE_NAME);
  }

  static File pipesExecutable() {
    return new File(home(), "libexec/hadoop-jni-pipes");
  }

  /** One of the package's crates, such as {@code hadoop-jni} or {@code template}. */
  static Path crate(String name) throws IOException {
    Path crate = home().toPath().resolve("share/rust").resolve(name);
    if (!Files.isDirectory(crate)) {
      throw new IOException("this command needs the whole package, but " + crate + " is missing");
    }
    return crate;
  }

  static String version() throws IOException {
    try (JarFile jar = new JarFile(JAR)) {
      return jar.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
    }
  }

  static String classPath() {
    Set<String> entries = new LinkedHashSet<>(Collections.singleton(JAR.getPath()));
    entries.addAll(Arrays.asList(System.getProperty("java.class.path").split(File.pathSeparator)));
    // Without settings for its log, Hadoop does not tell why a job failed.
    File logSettings = new File(home(), "share/log");
    if (logSettings.isDirectory()) {
      entries.add(logSettings.getPath());
    }
    return String.join(File.pathSeparator, entries);
  }

  /**
   * Under {@code hadoop jar} this class may come from an unpacked copy, or from a wrapper installed
   * in Hadoop. The jar that was started is the last one to hold it.
   */
  private static File findJar() {
    try {
      File jar = null;
      String launcher = Launcher.class.getName().replace('.', '/') + ".class";
      for (URL url : Collections.list(LOADER.getResources(launcher))) {
        if (url.getProtocol().equals("jar")) {
          URL file = ((JarURLConnection) url.openConnection()).getJarFileURL();
          jar = new File(URI.create(file.toString()));
        }
      }
      if (jar == null) {
        throw new IOException("the launcher must be run from its jar");
      }
      return jar.getCanonicalFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
