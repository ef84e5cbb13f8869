package org.jni.internal.sort;

import java.io.IOException;
import java.io.OutputStream;
import org.jni.internal.bridge.BlockSource;

/** A stream of frames that knows how many it has given. */
abstract class CountedFrames extends BlockSource {
  /** It is exact at the stream's end. */
  abstract long records();

  /** Copies the stream, and returns the number of its records. */
  final long copyTo(OutputStream out, byte[] block, MergeProgress progress) throws IOException {
    for (int length; (length = read(block, 0, block.length)) >= 0; progress.check()) {
      out.write(block, 0, length);
    }
    return records();
  }
}
