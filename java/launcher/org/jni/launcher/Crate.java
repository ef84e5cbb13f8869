package org.jni.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jni.load.LibrarySearch;

/** A user's crate of jobs, which Cargo builds. */
final class Crate {
  static final String GET_ZIGBUILD = "pip install cargo-zigbuild";

  private static final Pattern LIBRARY_NAME =
      Pattern.compile("(?m)^\\s*name\\s*=\\s*[\"']JNITest[\"']");
  private static final Pattern JSON_STRING = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"");

  private final File folder;

  private Crate(File folder) {
    this.folder = folder;
  }

  /**
   * Null if there is none. Parents are not searched: building runs code, and they may be shared.
   */
  static Crate inCurrentFolder() throws IOException {
    File manifest = new File("Cargo.toml").getAbsoluteFile();
    boolean found =
        manifest.isFile()
            && LIBRARY_NAME
                .matcher(new String(Files.readAllBytes(manifest.toPath()), UTF_8))
                .find();
    return found ? new Crate(manifest.getParentFile()) : null;
  }

  File folder() {
    return folder;
  }

  File buildForThisMachine() throws IOException, InterruptedException {
    return buildLibrary("build");
  }

  /** For glibc 2.17 where cargo-zigbuild is installed, and otherwise for this machine. */
  File buildPortably() throws IOException, InterruptedException {
    return hasZigbuild() ? buildFor(LibrarySearch.thisMachine()) : buildForThisMachine();
  }

  File buildFor(String architecture) throws IOException, InterruptedException {
    if (!hasZigbuild()) {
      throw new IOException("building for " + architecture + " needs Zig: " + GET_ZIGBUILD);
    }
    return buildLibrary("zigbuild", "--target", target(architecture));
  }

  File buildPipesExecutable(boolean portably) throws IOException, InterruptedException {
    String name = Installation.pipesExecutable().getName();
    return build(
        portably && hasZigbuild()
            ? Arrays.asList(
                "zigbuild", "--target", target(LibrarySearch.thisMachine()), "--bin", name)
            : Arrays.asList("build", "--bin", name),
        name);
  }

  private static String target(String architecture) {
    return architecture + "-unknown-linux-gnu." + LibraryNeeds.OLDEST_GLIBC;
  }

  private File buildLibrary(String... command) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(Arrays.asList(command));
    arguments.add("--lib");
    File library = build(arguments, "libJNITest\\.(so|dylib)");
    if (library == null) {
      throw new IOException("the crate builds no library; its crate-type must include \"cdylib\"");
    }
    return library;
  }

  /** Returns the last file that Cargo built whose name matches, or null. */
  File build(List<String> command, String namePattern) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(command);
    arguments.addAll(Arrays.asList("--release", "--message-format=json-render-diagnostics"));
    Process cargo = start(cargo(arguments).redirectError(Redirect.INHERIT));
    File artifact = null;
    try (BufferedReader messages =
        new BufferedReader(new InputStreamReader(cargo.getInputStream(), UTF_8))) {
      for (String message; (message = messages.readLine()) != null; ) {
        Matcher strings = JSON_STRING.matcher(message);
        while (message.contains("\"compiler-artifact\"") && strings.find()) {
          File file = new File(strings.group(1).replaceAll("\\\\(.)", "$1"));
          if (file.isAbsolute() && file.getName().matches(namePattern)) {
            artifact = file;
          }
        }
      }
    }
    if (cargo.waitFor() != 0) {
      throw new IOException("cargo " + command.get(0) + " failed");
    }
    return artifact;
  }

  private boolean hasZigbuild() throws IOException, InterruptedException {
    ProcessBuilder help = cargo(Arrays.asList("zigbuild", "--help")).redirectErrorStream(true);
    return start(help.redirectOutput(new File("/dev/null"))).waitFor() == 0;
  }

  private ProcessBuilder cargo(List<String> arguments) {
    ProcessBuilder cargo = new ProcessBuilder("cargo").directory(folder);
    cargo.command().addAll(arguments);
    return cargo;
  }

  private Process start(ProcessBuilder cargo) throws IOException {
    try {
      return cargo.start();
    } catch (IOException e) {
      throw new IOException("building the crate in " + folder + " needs Rust's cargo", e);
    }
  }
}
