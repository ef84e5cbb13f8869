package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jni.internal.job.Settings;
import org.jni.internal.job.Shipping;

/**
 * Picks the library that the launcher uses, and sees that tasks get it: the job's own, else the
 * current folder's crate, else the package's. With none of them, Hadoop's lib/native is left.
 */
final class LibraryChoice {
  private LibraryChoice() {}

  static void apply(Configuration conf) throws IOException, InterruptedException {
    Shipping.library(conf, () -> choose(conf));
  }

  private static File choose(Configuration conf) throws IOException, InterruptedException {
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
