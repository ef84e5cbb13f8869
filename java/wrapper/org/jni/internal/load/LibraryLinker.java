package org.jni.internal.load;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.Consumer;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;

/** Links a library into a class loader. */
@InterfaceAudience.Private
public final class LibraryLinker {
  public static final String TEMPORARY_FOLDER = "rust.tmp.dir";

  private LibraryLinker() {}

  /** {@code loader} takes a path, or null for the installed library. */
  public static void link(Library library, Consumer<String> loader, Configuration conf)
      throws IOException {
    if (library.file() == null) {
      linkCopy(library, loader, conf);
      return;
    }
    Elf.requireLoadable(library.file());
    try {
      loader.accept(library.isInstalled() ? null : library.file().getPath());
    } catch (UnsatisfiedLinkError inPlace) {
      // The JVM gives a file to one class loader only, and a noexec mount gives it to none.
      try {
        linkCopy(library, loader, conf);
      } catch (IOException copied) {
        throw new IOException(inPlace.getMessage() + "; and " + copied.getMessage(), inPlace);
      }
    }
  }

  /** Where copies of libraries go. */
  public static Path folder(Configuration conf) {
    return Paths.get(conf.get(TEMPORARY_FOLDER, System.getProperty("java.io.tmpdir")));
  }

  /** The library's own file, or else a copy in {@code folder}. */
  public static File asFile(Library library, File folder) throws IOException {
    return library.file() != null ? library.file() : copyInto(folder.getPath(), library);
  }

  private static void linkCopy(Library library, Consumer<String> loader, Configuration conf)
      throws IOException {
    String folder = folder(conf).toString();
    File copy = copyInto(folder, library);
    // A crash report takes its symbols from the file, and YARN clears a container's own folder.
    boolean keep = conf.get(TEMPORARY_FOLDER) == null && LibrarySearch.inContainer();
    try {
      Elf.requireLoadable(copy);
      loader.accept(copy.getPath());
    } catch (UnsatisfiedLinkError e) {
      keep = false;
      throw new IOException(
          String.format(
              "its copy in %s did not load: %s. If that folder is mounted noexec, set %s to"
                  + " another",
              folder, e.getMessage(), TEMPORARY_FOLDER),
          e);
    } finally {
      if (keep) {
        copy.deleteOnExit();
      } else {
        Files.delete(copy.toPath());
      }
    }
  }

  private static File copyInto(String folder, Library library) throws IOException {
    File copy = null;
    try (InputStream in = library.open()) {
      copy =
          Files.createTempFile(Paths.get(folder).toAbsolutePath(), "", LibrarySearch.FILE_NAME)
              .toFile();
      try (OutputStream out = new FileOutputStream(copy)) {
        IOUtils.copyBytes(in, out, 1 << 16);
      }
      return copy;
    } catch (IOException e) {
      if (copy != null) {
        Files.delete(copy.toPath());
      }
      throw new IOException(
          String.format(
              "it could not be copied into %s (%s). Set %s to a usable folder",
              folder, e, TEMPORARY_FOLDER),
          e);
    }
  }
}
