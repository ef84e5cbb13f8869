package org.jni.bench;

import org.jni.bench.data.Shape;

/** A folder of generated input, whose size is a multiple of the run's size, or else 1 KB. */
record Input(Shape shape, double multiple) {
  private static final long SMALL_BYTES = 1_000;

  static Input of(Shape shape) {
    return new Input(shape, 1);
  }

  Input times(double factor) {
    return new Input(shape, multiple * factor);
  }

  Input small() {
    return times(0);
  }

  long bytes(long runSize) {
    return Math.max(SMALL_BYTES, Math.round(multiple * runSize));
  }

  @Override
  public String toString() {
    return shape + (multiple == 0 ? " (1 KB)" : multiple == 1 ? "" : " x " + multiple);
  }
}
