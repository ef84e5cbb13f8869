package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.util.StringUtils;

/**
 * A driver's jar, loaded by the rules of {@code hadoop jar}. Hadoop's {@link RunJar} would hide the
 * wrapper from the driver's jobs whenever it has started the launcher too.
 */
final class DriverJar {
  /** Where the jar is unpacked. It is on the driver's class path. */
  final File folder;

  final ClassLoader loader;

  private final File jar;
  private final String mainClass;

  DriverJar(File jar) throws IOException {
    this.jar = jar;
    mainClass = mainClassOf(jar);
    folder = Files.createTempDirectory("hadoop-unjar").toFile();
    ShutdownHookManager.get()
        .addShutdownHook(() -> FileUtil.fullyDelete(folder), RunJar.SHUTDOWN_HOOK_PRIORITY);
    if (!Boolean.parseBoolean(System.getenv(RunJar.HADOOP_CLIENT_SKIP_UNJAR))) {
      RunJar.unJar(jar, folder, RunJar.MATCH_ANY);
    }
    loader = newLoader();
  }

  /** The manifest's class wins. Without one, the first of the words names it, and is removed. */
  Method takeMain(List<String> words) {
    if (mainClass == null && words.isEmpty()) {
      throw new IllegalArgumentException(jar + " names no main class, so name one after it");
    }
    String name = (mainClass != null ? mainClass : words.remove(0)).replace('/', '.');
    try {
      return loader.loadClass(name).getMethod("main", String[].class);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(jar + " has no class " + name);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(name + " has no method main(String[])");
    }
  }

  private static String mainClassOf(File jar) throws IOException {
    if (!jar.isFile()) {
      throw new IOException("jar " + jar + " does not exist");
    }
    try (JarFile contents = new JarFile(jar)) {
      Manifest manifest = contents.getManifest();
      return manifest == null
          ? null
          : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    } catch (ZipException e) {
      throw new IOException(jar + " is no jar: " + e.getMessage());
    }
  }

  private ClassLoader newLoader() throws IOException {
    List<File> files = new ArrayList<>(Arrays.asList(folder, jar, new File(folder, "classes")));
    File[] libraries = new File(folder, "lib").listFiles();
    if (libraries != null) {
      files.addAll(Arrays.asList(libraries));
    }
    URL[] urls = new URL[files.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = files.get(i).toURI().toURL();
    }
    ClassLoader parent = DriverJar.class.getClassLoader();
    if (!Boolean.parseBoolean(System.getenv(RunJar.HADOOP_USE_CLIENT_CLASSLOADER))) {
      return new URLClassLoader(urls, parent);
    }
    String shared = System.getenv(RunJar.HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES);
    return new ApplicationClassLoader(
        urls, parent, Arrays.asList(StringUtils.getTrimmedStrings(shared)));
  }
}
