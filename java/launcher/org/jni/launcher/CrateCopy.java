package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/**
 * A user's crate keeps its own copy of the {@code hadoop-jni} crate, so that it builds wherever it
 * is cloned. The {@code upgrade} command renews that copy.
 */
final class CrateCopy {
  private static final String NAME = "hadoop-jni";
  static final String PLACE = "third-party/" + NAME;

  /** How a path to the original ends, in a package and in a checkout. */
  private static final String ORIGINAL = "rust/" + NAME + '"';

  private CrateCopy() {}

  static int upgrade(List<String> words) throws IOException, InterruptedException {
    Arguments.require(words.isEmpty(), "upgrade");
    // Cargo cannot read a manifest whose dependency has moved away, so it is asked afterwards.
    Path folder = Crate.findFolder();
    if (folder == null) {
      throw Crate.noneFound();
    }
    Path manifest = folder.resolve(Crate.MANIFEST);
    String before = TextFiles.read(manifest);
    if (!before.contains(ORIGINAL) && !before.contains(PLACE)) {
      throw wrongDependency(manifest);
    }
    String after = pointAtCopy(before);
    writeInto(folder);
    if (!after.equals(before)) {
      TextFiles.write(manifest, after);
    }
    Cargo cargo = new Cargo(folder.toFile());
    if (!dependsOn(cargo.manifest(), folder.resolve(PLACE).toFile())) {
      TextFiles.write(manifest, before);
      throw wrongDependency(manifest);
    }
    cargo.updateLock();
    System.out.printf(
        "%s now has hadoop-jni %s. Commit Cargo.toml, Cargo.lock and %s.%n",
        folder, Installation.version(), PLACE);
    return 0;
  }

  /** Puts the package's crate into a user's. An earlier copy goes once the new one is whole. */
  static void writeInto(Path crate) throws IOException {
    Path original = Installation.crate(NAME);
    Path copy = crate.resolve(PLACE);
    if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)
        && !Files.exists(copy.resolve(Crate.MANIFEST))) {
      throw new IOException(copy + " is in the way, and is no crate; move it");
    }
    Path draft = copy.resolveSibling(NAME + ".draft");
    FileUtil.fullyDelete(draft.toFile());
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
        Path target = draft.resolve(original.relativize(file));
        Files.createDirectories(target.getParent());
        Files.write(target, Files.readAllBytes(file));
      }
    }
    FileUtil.fullyDelete(copy.toFile());
    Files.move(draft, copy);
  }

  /** Replaces each path to the original, and leaves the rest of the manifest as it is. */
  private static String pointAtCopy(String manifest) {
    StringBuilder text = new StringBuilder(manifest);
    for (int end; (end = text.indexOf(ORIGINAL)) >= 0; ) {
      text.replace(text.lastIndexOf("\"", end) + 1, end + ORIGINAL.length(), PLACE + '"');
    }
    // As a member of the workspace, the copy would be built with the job's overflow checks.
    String exclusion = "\n[workspace]\nexclude = [\"" + PLACE + "\"]\n";
    return manifest.contains("exclude")
        ? text.toString()
        : text.toString().replace("\n[workspace]\n", exclusion);
  }

  private static boolean dependsOn(Cargo.Manifest manifest, File copy) throws IOException {
    if (manifest != null) {
      for (Cargo.Dependency dependency : manifest.dependencies) {
        if (dependency.name.equals(NAME) && dependency.path != null) {
          return Cargo.isSame(new File(dependency.path), copy);
        }
      }
    }
    return false;
  }

  private static IOException wrongDependency(Path manifest) {
    return new IOException(
        String.format(
            "in %s, make the dependency %s = { path = \"%s\" }, and upgrade again",
            manifest, NAME, PLACE));
  }
}
