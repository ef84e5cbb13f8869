package org.jni.bench;

/** The medians of one comparison, all from the same rounds. The floor may be null. */
record Result(String machine, int runs, Sample subject, Sample baseline, Sample floor) {
  double speedup() {
    return baseline.seconds() / subject.seconds();
  }
}
