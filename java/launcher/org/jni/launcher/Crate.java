package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import org.jni.internal.load.LibrarySearch;

/** A user's crate of jobs, which Cargo builds. */
final class Crate {
  static final String GET_ZIGBUILD = "pip install cargo-zigbuild";
  static final String MANIFEST = "Cargo.toml";

  private static final String LIBRARY = "JNITest";

  private final Path folder;
  private final Cargo cargo;

  private Crate(Path folder) {
    this.folder = folder;
    cargo = new Cargo(folder.toFile());
  }

  /** The crate of jobs that the current folder is in, or null. */
  static Crate find() throws IOException, InterruptedException {
    Path folder = findFolder();
    if (folder == null) {
      return null;
    }
    Crate crate = new Crate(folder);
    Cargo.Manifest manifest = crate.cargo.manifest();
    boolean hasJobs =
        manifest != null && manifest.targets.stream().anyMatch(t -> t.name.equals(LIBRARY));
    return hasJobs ? crate : null;
  }

  static IOException noneFound() {
    return new IOException(
        "found no Cargo.toml with a library named JNITest here or above;"
            + " `hadoop-jni new` makes one");
  }

  /**
   * The nearest folder whose manifest mentions the library, or null. This spares asking Cargo,
   * which may be missing, about crates that have nothing to do with Hadoop.
   */
  static Path findFolder() throws IOException {
    Path current = Paths.get("").toAbsolutePath();
    for (Path folder = current; folder != null; folder = folder.getParent()) {
      Path manifest = folder.resolve(MANIFEST);
      if (Files.isRegularFile(manifest)
          && Files.isReadable(manifest)
          && TextFiles.read(manifest).contains(LIBRARY)) {
        if (folder.equals(current) || (isOnlyMine(folder) && isOnlyMine(manifest))) {
          return folder;
        }
        throw new IOException(
            "will not build the crate in "
                + folder
                + ", as others may have written it; run this in that folder, or name a library"
                + " with -D rust.library=PATH");
      }
    }
    return null;
  }

  /** Building runs code, and anyone can put a crate into a shared parent such as /tmp. */
  private static boolean isOnlyMine(Path path) throws IOException {
    return Files.getOwner(path).getName().equals(System.getProperty("user.name"))
        && !Files.getPosixFilePermissions(path).contains(PosixFilePermission.OTHERS_WRITE);
  }

  Path folder() {
    return folder;
  }

  File buildForThisMachine() throws IOException, InterruptedException {
    return buildLibrary("build", "--lib");
  }

  /** For glibc 2.17 where cargo-zigbuild is installed, and otherwise for this machine. */
  File buildPortably() throws IOException, InterruptedException {
    return cargo.hasZigbuild() ? buildFor(LibrarySearch.thisMachine()) : buildForThisMachine();
  }

  File buildFor(String architecture) throws IOException, InterruptedException {
    if (!cargo.hasZigbuild()) {
      throw new IOException("building for " + architecture + " needs Zig: " + GET_ZIGBUILD);
    }
    return buildLibrary("zigbuild", "--lib", "--target", target(architecture));
  }

  File buildPipesExecutable(boolean portably) throws IOException, InterruptedException {
    String name = Installation.pipesExecutable().getName();
    String target = target(LibrarySearch.thisMachine());
    return build(
        portably && cargo.hasZigbuild()
            ? Arrays.asList("zigbuild", "--bin", name, "--target", target)
            : Arrays.asList("build", "--bin", name),
        name);
  }

  private static String target(String architecture) {
    return architecture + "-unknown-linux-gnu." + LibraryNeeds.OLDEST_GLIBC;
  }

  private File buildLibrary(String... command) throws IOException, InterruptedException {
    File library = build(Arrays.asList(command), "libJNITest.so", "libJNITest.dylib");
    if (library == null) {
      throw new IOException("the crate builds no library; its crate-type must include \"cdylib\"");
    }
    return library;
  }

  /** Returns the last file that Cargo built under one of the names, or null. */
  private File build(List<String> command, String... names)
      throws IOException, InterruptedException {
    return cargo.build(command).stream()
        .filter(file -> Arrays.asList(names).contains(file.getName()))
        .reduce(null, (earlier, later) -> later);
  }
}
