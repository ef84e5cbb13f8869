package org.jni.tests.deploy;

import java.nio.file.Path;
import java.util.List;

/** Runs {@code LoadProbe} in a JVM of its own, since a JVM never lets go of a library. */
record Probe(Path folder, String classPath, List<?> jvmOptions) {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin/java");

  /** The wrapper and the probe, with no library anywhere. */
  static Probe in(Path folder) {
    return new Probe(folder, Artifacts.WRAPPER + ":" + Artifacts.DRIVERS, List.of());
  }

  Probe onClassPath(Object entries) {
    return new Probe(folder, entries.toString(), jvmOptions);
  }

  Probe withProperty(String name, Object value) {
    return new Probe(folder, classPath, List.of(jvmOptions, "-D" + name + "=" + value));
  }

  List<?> command(String mainClass, Object... arguments) {
    return List.of(
        JAVA,
        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.library.path=", jvmOptions),
        List.of("-cp", classPath + ":" + Artifacts.PACKAGE.resolve("lib/hadoop/*")),
        "org.jni.jobs." + mainClass,
        List.of(arguments));
  }

  /** Returns the line that each step printed. */
  List<String> take(Object... steps) throws Exception {
    return run(command("LoadProbe", steps));
  }

  List<String> run(Object... command) throws Exception {
    String output = new Command(command).in(folder).run().succeeded();
    return output.lines().filter(line -> line.matches("(ok|failed) .*")).toList();
  }
}
