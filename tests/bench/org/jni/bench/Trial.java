package org.jni.bench;

import java.io.IOException;

/** Something to time. Equal trials are run once a round, however many comparisons use them. */
interface Trial {
  /** A sample, and a digest of the output that the run gave. */
  record Outcome(Sample sample, String output) {}

  Outcome run(Workspace workspace) throws IOException, InterruptedException;
}
