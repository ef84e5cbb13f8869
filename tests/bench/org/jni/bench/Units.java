package org.jni.bench;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Prints measures with no more digits than they deserve. */
final class Units {
  private Units() {}

  static String time(double seconds) {
    return seconds < 1e-3 ? digits(seconds * 1e9) + " ns" : digits(seconds) + " s";
  }

  static String size(double bytes) {
    if (bytes < 1e6) {
      return Math.round(bytes / 1e3) + " KB";
    }
    return bytes < 1e9 ? Math.round(bytes / 1e6) + " MB" : digits(bytes / 1e9) + " GB";
  }

  static String mebibytes(double bytes) {
    return Long.toString(Math.round(bytes / 0x1p20));
  }

  /** Rounds down, so that a ratio just short of its target does not read as the target. */
  static String ratio(double ratio) {
    return BigDecimal.valueOf(ratio).setScale(ratio < 10 ? 2 : 1, RoundingMode.DOWN) + "x";
  }

  static String digits(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%.1f", value);
  }
}
