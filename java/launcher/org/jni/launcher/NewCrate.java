package org.jni.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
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
    Path template = Installation.crate("template");
    Files.createDirectories(folder.resolve("src"));
    for (String file : Arrays.asList(Crate.MANIFEST, "Cargo.lock", "src/lib.rs", "src/main.rs")) {
      String text = TextFiles.read(template.resolve(file));
      text = text.replace(TEMPLATE_DEPENDENCY, '"' + CrateCopy.PLACE + '"');
      TextFiles.write(folder.resolve(file), text.replace(TEMPLATE_NAME, name));
    }
    TextFiles.write(folder.resolve(".gitignore"), "/target/\n");
    CrateCopy.writeInto(folder);

    System.out.printf(
        "Created %s. The job is in src/lib.rs. In that folder:%n"
            + "  cargo test%n"
            + "  hadoop-jni run %s IN OUT%n",
        folder, name);
    return 0;
  }
}
