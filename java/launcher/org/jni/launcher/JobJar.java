package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jni.internal.load.LibrarySearch;

/** The {@code jar} command: packs the launcher's jar and a crate's library into one. */
final class JobJar {
  private JobJar() {}

  static int create(List<String> words) throws IOException, InterruptedException {
    boolean forHost = words.size() == 1 && words.get(0).equals("--host");
    boolean forOthers = words.size() == 2 && words.get(0).equals("--arch");
    Arguments.require(words.isEmpty() || forHost || forOthers, "jar [--host | --arch ARCH,...]");
    Crate crate = Crate.find();
    if (crate == null) {
      throw Crate.noneFound();
    }

    Map<String, File> libraries = new LinkedHashMap<>();
    if (forOthers) {
      for (String architecture : words.get(1).split(",", -1)) {
        Arguments.require(architecture.matches("x86_64|aarch64"), "jar --arch x86_64,aarch64");
        libraries.put(architecture, crate.buildFor(architecture));
      }
    } else {
      libraries.put(
          LibrarySearch.thisMachine(),
          forHost ? crate.buildForThisMachine() : crate.buildPortably());
    }
    for (Map.Entry<String, File> library : libraries.entrySet()) {
      LibraryNeeds needs = LibraryNeeds.of(library.getValue());
      System.out.println("Nodes on " + library.getKey() + " need " + needs);
      needs.warnings().forEach(Console::warn);
    }

    Path jar = crate.folder().resolve("target/" + crate.folder().getFileName() + ".jar");
    write(jar, libraries);
    System.out.println("Wrote " + jar + ". To use it: hadoop jar JAR run JOB IN OUT");
    return 0;
  }

  /** Replaces the jar at once, since a job may be running from it. */
  private static void write(Path jar, Map<String, File> libraries) throws IOException {
    Files.createDirectories(jar.getParent());
    Path draft = jar.resolveSibling(jar.getFileName() + ".draft");
    Files.write(draft, Files.readAllBytes(Installation.jar().toPath()));
    try (FileSystem contents = FileSystems.newFileSystem(draft, (ClassLoader) null)) {
      for (Map.Entry<String, File> library : libraries.entrySet()) {
        Path folder = Files.createDirectories(contents.getPath("native", library.getKey()));
        Files.copy(
            library.getValue().toPath(),
            folder.resolve(library.getValue().getName()),
            StandardCopyOption.REPLACE_EXISTING);
      }
    }
    Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
  }
}
