package org.jni.internal.bridge;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.jni.internal.load.Library;

/** A library that is ready for use. */
@InterfaceAudience.Private
public final class LoadedLibrary {
  public final Bridge bridge;
  public final Description description;
  final Library file;
  private final String checksum;

  /** Shakes hands with a library that has just been linked. */
  LoadedLibrary(Bridge bridge, Library file, String checksum) throws IOException {
    this.bridge = bridge;
    this.file = file;
    this.checksum = checksum;
    try {
      requireVersion(file, bridge.bridgeVersion());
    } catch (UnsatisfiedLinkError e) {
      throw new IOException(
          file + " was not built with hadoop_jni::export!: it lacks " + e.getMessage(), e);
    }
    try {
      description = new Description(Message.parse(bridge.describe()));
    } catch (IOException e) {
      throw new IOException(file + " failed to start: " + e.getMessage(), e);
    }
  }

  private static void requireVersion(Library file, int version) throws IOException {
    if (version != Bridge.VERSION) {
      throw new IOException(
          String.format(
              "%s has bridge version %d, but this hadoop-jni.jar needs bridge version %d. Rebuild"
                  + " it with the jar's release of the hadoop-jni crate, or use its own jar",
              file, version, Bridge.VERSION));
    }
  }

  @Override
  public String toString() {
    return String.format(
        "%s, %s, release %s, bridge version %d",
        file, checksum, description.release, Bridge.VERSION);
  }
}
