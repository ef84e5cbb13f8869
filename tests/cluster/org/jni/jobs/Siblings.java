package org.jni.jobs;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs the probe of a job's jar under two class loaders. Arguments: JAR STEP */
public final class Siblings {
  private Siblings() {}

  public static void main(String[] args) throws Exception {
    URL[] jar = {new File(args[0]).toURI().toURL()};
    ClassLoader parent = ClassLoader.getSystemClassLoader();
    try (URLClassLoader one = new URLClassLoader(jar, parent);
        URLClassLoader other = new URLClassLoader(jar, parent)) {
      for (ClassLoader loader : new ClassLoader[] {one, other, one}) {
        loader
            .loadClass("org.jni.jobs.LoadProbe")
            .getMethod("main", String[].class)
            .invoke(null, (Object) new String[] {args[1]});
      }
    }
  }
}
