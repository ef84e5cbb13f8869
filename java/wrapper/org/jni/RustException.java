package org.jni;

import java.io.IOException;

/** An error or panic in Rust. The message names the job or function, the input and the line. */
public final class RustException extends IOException {
  private static final long serialVersionUID = 1L;

  RustException(String message) {
    super(message);
  }
}
