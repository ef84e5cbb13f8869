package org.jni.internal.sort;

import java.io.IOException;
import java.io.InputStream;

/**
 * Sorted records, with a segment for each partition: in a file, in the heap or in a sort buffer.
 */
interface Run {
  /** The frames of a segment. */
  InputStream open(int partition) throws IOException;

  /** About how many bytes {@link #open} gives. */
  long size(int partition);

  /** About how many bytes the whole run takes on disk. */
  long storedSize();

  /** Frees the run's space. Segments that are open stay readable. */
  void delete() throws IOException;
}
