package org.jni.tests.local;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.impl.OpenFileParameters;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Local files under the scheme "remote". As over FTP, a .gz cannot seek. A file whose name starts
 * with "unreadable" fails after its first kilobyte.
 */
final class RemoteDisk extends RawLocalFileSystem {
  static final String FAULT = "bad sector";
  static final AtomicInteger OPENS = new AtomicInteger();

  /** The options that the last file was opened with. */
  static final Map<String, String> HINTS = new ConcurrentHashMap<>();

  /** Makes this file the job's only input. */
  static Step reading(java.nio.file.Path file) {
    return job -> {
      OPENS.set(0);
      HINTS.clear();
      job.getConfiguration().set("fs.remote.impl", RemoteDisk.class.getName());
      FileInputFormat.setInputPaths(job, new Path("remote", null, file.toString()));
    };
  }

  @Override
  public URI getUri() {
    return URI.create("remote:///");
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(pathToFile(path).length(), false, 1, 1 << 25, 0, makeQualified(path));
  }

  @Override
  protected CompletableFuture<FSDataInputStream> openFileWithOptions(
      Path path, OpenFileParameters parameters) throws IOException {
    parameters.getOptions().forEach(hint -> HINTS.put(hint.getKey(), hint.getValue()));
    return super.openFileWithOptions(path, parameters);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    OPENS.incrementAndGet();
    byte[] bytes = Files.readAllBytes(pathToFile(path).toPath());
    return new FSDataInputStream(
        new FSInputStream() {
          private int position;

          @Override
          public int read() throws IOException {
            if (position >= 1024 && path.getName().startsWith("unreadable")) {
              throw new IOException(FAULT);
            }
            return position < bytes.length ? bytes[position++] & 0xFF : -1;
          }

          @Override
          public void seek(long target) throws IOException {
            if (path.getName().endsWith(".gz")) {
              throw new IOException("This stream cannot seek");
            }
            position = (int) target;
          }

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public boolean seekToNewSource(long target) {
            return false;
          }
        });
  }
}
