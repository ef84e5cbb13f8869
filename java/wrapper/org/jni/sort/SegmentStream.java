package org.jni.sort;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.mapred.IFileInputStream;
import org.jni.io.BlockSource;

/** The frames of one stored segment. Its checksum is verified as the last of them are read. */
final class SegmentStream extends BlockSource {
  private final RunFiles files;
  private final Closeable source;
  private final InputStream checked;
  private final InputStream plain;
  private Decompressor decompressor;
  private long remaining;

  /** Reads {@code stored}, which is already decrypted. Closing closes only {@code source}. */
  SegmentStream(
      RunFiles files, InputStream stored, long storedLength, long rawLength, Closeable source)
      throws IOException {
    this.files = files;
    this.source = source;
    remaining = rawLength;
    checked = new IFileInputStream(stored, storedLength, files.job);
    decompressor = files.codec == null ? null : CodecPool.getDecompressor(files.codec);
    plain = decompressor == null ? checked : files.codec.createInputStream(checked, decompressor);
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    if (remaining == 0) {
      return -1;
    }
    int length = plain.read(target, offset, (int) Math.min(wanted, remaining));
    if (length < 0) {
      throw new EOFException("A segment of map output is " + remaining + " bytes short");
    }
    remaining -= length;
    if (remaining == 0) {
      if (plain.read() >= 0) {
        throw new IOException("A segment of map output is longer than its index says");
      }
      // A codec may stop short of the checksum.
      checked.read(new byte[64]);
    }
    files.progress(length);
    return length;
  }

  @Override
  public void close() throws IOException {
    CodecPool.returnDecompressor(decompressor);
    decompressor = null;
    source.close();
  }
}
