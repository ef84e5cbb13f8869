package org.jni.internal.load;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.zip.CRC32;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A library that the search found: a local file, an entry of a jar, or a file in HDFS. */
@InterfaceAudience.Private
public final class Library {
  private interface Contents {
    InputStream open() throws IOException;
  }

  private static final String LIBRARY_PATH = "java.library.path";

  private final String location;
  private final String origin;
  private final String revision;
  private final File file;
  private final Contents contents;

  private Library(String location, String origin, String revision, File file, Contents contents) {
    this.location = location;
    this.origin = origin;
    this.revision = revision;
    this.file = file;
    this.contents = contents;
  }

  static Library local(File file, String origin) {
    return local(file, origin, file.length() + " " + file.lastModified());
  }

  /** Has no revision, so that a task keeps running when an upgrade replaces the file. */
  static Library installed(File file) {
    return local(file, LIBRARY_PATH, "");
  }

  boolean isInstalled() {
    return origin.equals(LIBRARY_PATH);
  }

  private static Library local(File file, String origin, String revision) {
    File absolute = file.getAbsoluteFile();
    return new Library(
        absolute.getPath(), origin, revision, absolute, () -> new FileInputStream(absolute));
  }

  static Library resource(URL url, String origin) throws IOException {
    if (!url.getProtocol().equals("file")) {
      return new Library(url.toString(), origin, "", null, url::openStream);
    }
    try {
      return local(new File(url.toURI()), origin);
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  static Library at(Path path, String origin, Configuration conf) throws IOException {
    String scheme = path.toUri().getScheme();
    if (scheme == null || scheme.equals("file")) {
      return local(new File(path.toUri().getPath()), origin);
    }
    FileSystem fs = path.getFileSystem(conf);
    FileStatus status = fs.getFileStatus(path);
    String revision = status.getLen() + " " + status.getModificationTime();
    return new Library(path.toString(), origin, revision, null, () -> fs.open(path));
  }

  /** The library's local file, or null if it has none. */
  public File file() {
    return file;
  }

  InputStream open() throws IOException {
    return contents.open();
  }

  /** Equal stamps mean equal contents, without reading them. */
  public String stamp() {
    return location + " " + revision;
  }

  /** Size and CRC-32. Every task computes it, and a cold JVM takes far longer over SHA-256. */
  public String checksum() throws IOException {
    CRC32 crc = new CRC32();
    long size = 0;
    byte[] block = new byte[1 << 16];
    try (InputStream in = open()) {
      for (int length; (length = in.read(block)) >= 0; size += length) {
        crc.update(block, 0, length);
      }
    }
    return String.format("%s bytes, CRC-32 %08x", size, crc.getValue());
  }

  @Override
  public String toString() {
    return location + " (from " + origin + ")";
  }
}
