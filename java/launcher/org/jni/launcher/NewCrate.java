package org.jni.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;

/** The {@code new} command: copies the package's template crate. */
final class NewCrate {
  private static final String TEMPLATE_NAME = "myjob";
  private static final String TEMPLATE_DEPENDENCY = "\"../hadoop-jni\"";

  private NewCrate() {}

  static int create(List<String> words) throws IOException {
    Arguments.require(words.size() == 1 && !words.get(0).startsWith("-"), "new FOLDER");
    Path folder = Paths.get(words.get(0)).toAbsolutePath().normalize();
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(folder + " already exists; name a new folder");
    }
    String name = folder.getFileName().toString();
    if (!name.matches("[A-Za-z][A-Za-z0-9_-]*") || name.equals("hadoop-jni")) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' cannot name your crate: start with a letter, use only letters, digits,"
              + " - and _, and avoid hadoop-jni");
    }
    Path crates = Installation.crates().toPath();
    Path template = crates.resolve("template");
    if (!Files.isDirectory(template)) {
      throw new IOException("`new` needs the whole package, but " + template + " is missing");
    }

    String dependency = tomlString(crates.resolve("hadoop-jni").toString());
    String manifest = read(template.resolve("Cargo.toml")).replace(TEMPLATE_NAME, name);
    Files.createDirectories(folder.resolve("src"));
    write(folder.resolve("Cargo.toml"), manifest.replace(TEMPLATE_DEPENDENCY, dependency));
    write(folder.resolve("Cargo.lock"), read(template.resolve("Cargo.lock")));
    write(
        folder.resolve("src/lib.rs"),
        read(template.resolve("src/lib.rs")).replace(TEMPLATE_NAME, name));
    write(folder.resolve("src/main.rs"), read(template.resolve("src/main.rs")));
    write(folder.resolve(".gitignore"), "/target/\n");

    System.out.printf(
        "Created %s. The job is in src/lib.rs. In that folder:%n"
            + "  cargo test%n"
            + "  hadoop-jni run %s IN OUT%n",
        folder, name);
    return 0;
  }

  private static String tomlString(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static void write(Path file, String text) throws IOException {
    Files.write(file, text.getBytes(UTF_8));
  }
}
