package org.jni.tests.shuffle;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.CompressorStream;
import org.apache.hadoop.io.compress.DefaultCodec;

/** A codec that tells a test when a task writes an intermediate file, and can hold the task up. */
final class WatchedCodec extends DefaultCodec {
  interface Watcher {
    /** Called before each write, with the number of bytes that are about to be compressed. */
    void beforeWriting(int length) throws IOException;
  }

  static final Watcher NOBODY = length -> {};

  static volatile Watcher watcher = NOBODY;

  @Override
  public CompressionOutputStream createOutputStream(OutputStream file, Compressor compressor) {
    return new CompressorStream(file, compressor, 4096) {
      /** Hadoop writes a few bytes at a time, which zlib takes slowly. */
      private final ByteArrayOutputStream held = new ByteArrayOutputStream();

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        watcher.beforeWriting(length);
        held.write(bytes, offset, length);
        if (held.size() > 8192) {
          release();
        }
      }

      @Override
      public void finish() throws IOException {
        release();
        super.finish();
      }

      private void release() throws IOException {
        if (held.size() > 0) {
          super.write(held.toByteArray(), 0, held.size());
          held.reset();
        }
      }
    };
  }
}
