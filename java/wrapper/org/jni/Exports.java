package org.jni;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The jobs and functions of the loaded Rust library. */
public final class Exports {
  /** A class loader holds one library for good, so it is described once. */
  private static Exports loaded;

  private final Map<String, JobInfo> jobs = new LinkedHashMap<>();
  private final Map<String, Signature> functions = new LinkedHashMap<>();

  private Exports(String description) {
    Iterator<String> fields = Arrays.asList(description.split("\0", -1)).iterator();
    JobInfo job = null;
    for (String kind = fields.next(); !kind.isEmpty(); kind = fields.next()) {
      String name = fields.next();
      if (kind.equals("job")) {
        job = new JobInfo(name, fields);
        jobs.put(name, job);
      } else if (kind.equals("input")) {
        job.inputTypes.put(name, JobInfo.types(fields));
      } else if (kind.equals("setting")) {
        job.settings.put(name, fields.next());
      } else {
        functions.put(
            name,
            new Signature(name, fields.next(), fields.next(), Boolean.parseBoolean(fields.next())));
      }
    }
  }

  /** Loads the library that {@code conf} leads to, and lists what it exports. */
  public static Exports load(Configuration conf) throws IOException {
    NativeLibrary.load(conf);
    synchronized (Exports.class) {
      if (loaded == null) {
        loaded = new Exports(JNITest.describe());
      }
      return loaded;
    }
  }

  /** Reads what a Pipes executable prints for {@code --describe}. It loads no library. */
  public static Exports parse(String description) {
    return new Exports(description);
  }

  /** The jobs, by name. */
  public Map<String, JobInfo> jobs() {
    return Collections.unmodifiableMap(jobs);
  }

  /** The signatures of the functions, by name. */
  public Map<String, String> functions() {
    Map<String, String> signatures = new LinkedHashMap<>();
    functions.forEach((name, signature) -> signatures.put(name, signature.toString()));
    return signatures;
  }

  /**
   * Finds a job.
   *
   * @throws IllegalArgumentException if there is none of that name, with the names that exist
   */
  public JobInfo job(String name) {
    return find(jobs, "job", name);
  }

  Signature function(String name) {
    return find(functions, "function", name);
  }

  private static <T> T find(Map<String, T> all, String kind, String name) {
    T found = all.get(name);
    if (found == null) {
      String names = all.isEmpty() ? "none" : String.join(", ", all.keySet());
      throw new IllegalArgumentException(
          "No Rust " + kind + " is named " + name + ". The library has: " + names);
    }
    return found;
  }
}
