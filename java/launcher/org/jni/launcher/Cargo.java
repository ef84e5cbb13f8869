package org.jni.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.util.JsonSerialization;

/** Runs Cargo in a folder, and reads its answers. The user sees its errors. */
final class Cargo {
  // These classes take the fields that we need of Cargo's JSON, under Cargo's names.

  static final class Metadata {
    public List<Manifest> packages;
  }

  static final class Manifest {
    public String manifest_path;
    public List<Target> targets;
    public List<Dependency> dependencies;
  }

  static final class Target {
    public String name;
  }

  static final class Dependency {
    public String name;
    public String path;
  }

  static final class Message {
    public List<String> filenames = Collections.emptyList();
  }

  private final File folder;

  Cargo(File folder) {
    this.folder = folder;
  }

  /** What the folder's Cargo.toml says of its own package, or null if it has none. */
  Manifest manifest() throws IOException, InterruptedException {
    List<String> command = Arrays.asList("metadata", "--no-deps", "--format-version=1");
    for (Manifest manifest : ask(command, Metadata.class).get(0).packages) {
      if (isSame(new File(manifest.manifest_path).getParentFile(), folder)) {
        return manifest;
      }
    }
    return null;
  }

  static boolean isSame(File one, File other) throws IOException {
    return one.getCanonicalFile().equals(other.getCanonicalFile());
  }

  /** Runs a build command in release mode, and returns the files that it made, in their order. */
  List<File> build(List<String> command) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(command);
    arguments.add("--release");
    arguments.add("--message-format=json-render-diagnostics");
    // A sum that overflows must fail its task, also if the manifest does not ask for that.
    arguments.add("--config=profile.release.overflow-checks=true");
    List<File> files = new ArrayList<>();
    for (Message message : ask(arguments, Message.class)) {
      message.filenames.forEach(name -> files.add(new File(name)));
    }
    return files;
  }

  /** Brings Cargo.lock up to date, and keeps every locked version that still fits. */
  void updateLock() throws IOException, InterruptedException {
    ask(Arrays.asList("update", "--workspace"), Message.class);
  }

  boolean hasZigbuild() throws IOException, InterruptedException {
    ProcessBuilder help = cargo(Arrays.asList("zigbuild", "--help")).redirectErrorStream(true);
    return start(help.redirectOutput(new File("/dev/null"))).waitFor() == 0;
  }

  private <T> List<T> ask(List<String> command, Class<T> type)
      throws IOException, InterruptedException {
    Process cargo = start(cargo(command).redirectError(Redirect.INHERIT));
    JsonSerialization<T> json = new JsonSerialization<>(type, false, false);
    List<T> answers = new ArrayList<>();
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(cargo.getInputStream(), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        // A procedural macro may print lines of its own in between.
        if (line.startsWith("{\"")) {
          answers.add(json.fromBytes(line.getBytes(UTF_8)));
        }
      }
    }
    if (cargo.waitFor() != 0) {
      throw new IOException("cargo " + command.get(0) + " failed in " + folder);
    }
    return answers;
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
      throw new IOException("the crate in " + folder + " needs Rust's cargo", e);
    }
  }
}
