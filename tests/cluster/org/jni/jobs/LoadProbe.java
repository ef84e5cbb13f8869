package org.jni.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.jni.JNITest;
import org.jni.NativeLibrary;
import org.jni.RustFunction;

/**
 * Takes the steps that its arguments name in one JVM, and prints one line for each that starts with
 * "ok" or "failed". A step is a setting, a word below, or "replace:FROM:TO".
 */
public final class LoadProbe {
  private LoadProbe() {}

  public static void main(String[] steps) {
    for (String step : steps) {
      try {
        System.out.println("ok " + take(step));
      } catch (IOException | IllegalArgumentException | LinkageError e) {
        System.out.println("failed " + e);
      }
    }
  }

  private static String take(String step) throws IOException {
    if (step.equals("PrintLine")) {
      return JNITest.PrintLine("printed");
    }
    if (step.startsWith("replace:")) {
      String[] files = step.split(":");
      Files.move(Paths.get(files[1]), Paths.get(files[2]), StandardCopyOption.ATOMIC_MOVE);
      return "replaced";
    }
    Configuration conf = new Configuration(false);
    if (!step.equals("default")) {
      conf.set(step.split("=")[0], step.split("=", 2)[1]);
    }
    NativeLibrary.load(conf);
    Text reversed = new Text();
    try (RustFunction reverse = RustFunction.open("deploy-reverse", conf)) {
      reverse.apply(new Text("abc"), reversed);
    }
    return reversed + " " + NativeLibrary.describeLoaded();
  }
}
