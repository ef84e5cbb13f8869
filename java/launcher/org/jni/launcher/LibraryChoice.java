package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jni.NativeLibrary;
import org.jni.internal.job.Settings;
import org.jni.internal.load.LibrarySearch;
import org.jni.internal.load.ShippedFiles;

/**
 * Picks the library that the launcher uses, and sees that tasks get it: the job's own, else the
 * current folder's crate, else the package's. With none of them, Hadoop's lib/native is left.
 */
final class LibraryChoice {
  private LibraryChoice() {}

  static void apply(Configuration conf) throws IOException, InterruptedException {
    File library = choose(conf);
    if (library == null || !library.isFile()) {
      return;
    }
    if (Settings.isLocal(conf)) {
      conf.set(NativeLibrary.SETTING, library.getAbsolutePath());
      return;
    }
    ShippedFiles.add(conf, library, LibrarySearch.FILE_NAME);
    conf.unset(NativeLibrary.SETTING);
  }

  private static File choose(Configuration conf) throws IOException, InterruptedException {
    String named = conf.get(NativeLibrary.SETTING, "");
    if (!named.isEmpty()) {
      return named.contains("/") ? new File(named) : null;
    }
    if (new LibrarySearch(conf).findOwn() != null) {
      return null;
    }
    Crate crate = Crate.find();
    if (crate == null) {
      return Installation.library();
    }
    if (Settings.isLocal(conf)) {
      return crate.buildForThisMachine();
    }
    File library = crate.buildPortably();
    LibraryNeeds.of(library).warnings().forEach(Console::warn);
    return library;
  }
}
