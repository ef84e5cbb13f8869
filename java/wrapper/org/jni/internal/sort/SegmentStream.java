package org.jni.internal.sort;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.mapred.IFileInputStream;
import org.jni.internal.bridge.BlockSource;
import org.jni.internal.bridge.TaskThread;

/** The frames of one stored segment. Its checksum is verified before the last of them are given. */
final class SegmentStream extends BlockSource {
  /** Two lengths of -1 follow the frames. */
  static final int END_MARKER_BYTES = 2;

  private final MergeProgress progress;
  private final Closeable source;
  private final InputStream checked;
  private final InputStream plain;
  private Decompressor decompressor;
  private long remaining;
  private boolean isVerified;

  /** Reads {@code stored}, which is already decrypted. Closing closes only {@code source}. */
  SegmentStream(
      RunStore store, InputStream stored, long storedLength, long rawLength, Closeable source)
      throws IOException {
    this.source = source;
    progress = store.progress;
    remaining = rawLength - END_MARKER_BYTES;
    checked = new IFileInputStream(stored, storedLength, store.job);
    decompressor = store.codec == null ? null : CodecPool.getDecompressor(store.codec);
    plain = decompressor == null ? checked : store.codec.createInputStream(checked, decompressor);
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    int length =
        remaining == 0 ? -1 : plain.read(target, offset, (int) Math.min(wanted, remaining));
    if (length < 0 && remaining > 0) {
      throw new EOFException("A segment of map output is " + remaining + " bytes short");
    }
    remaining -= Math.max(length, 0);
    if (remaining == 0) {
      verifyEnd();
    }
    TaskThread.checkNotKilled();
    progress.add(Math.max(length, 0));
    return length;
  }

  void verifyEnd() throws IOException {
    if (isVerified) {
      return;
    }
    if (plain.read() != 0xFF || plain.read() != 0xFF || plain.read() >= 0) {
      throw new IOException("A segment of map output does not end where its index says");
    }
    // A codec may stop short of the checksum.
    checked.read(new byte[64]);
    isVerified = true;
  }

  @Override
  public void close() throws IOException {
    CodecPool.returnDecompressor(decompressor);
    decompressor = null;
    source.close();
  }
}
