package org.jni.internal.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IOUtils;

/**
 * Defines the class of the native methods once more. The JVM binds those to the libraries of their
 * class loader, so each further library needs a loader of its own.
 */
final class BridgeLoader extends ClassLoader {
  static final String NATIVE_CLASS = "org.jni.JNITest";

  private BridgeLoader() {
    super(BridgeLoader.class.getClassLoader());
  }

  static Bridge newBridge() throws IOException {
    try {
      Constructor<?> constructor = new BridgeLoader().defineNativeClass().getDeclaredConstructor();
      constructor.setAccessible(true);
      return (Bridge) constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  private Class<?> defineNativeClass() throws IOException {
    try (InputStream in = getResourceAsStream(NATIVE_CLASS.replace('.', '/') + ".class");
        DataOutputBuffer code = new DataOutputBuffer()) {
      IOUtils.copyBytes(in, code, 4096);
      return defineClass(NATIVE_CLASS, code.getData(), 0, code.getLength());
    }
  }
}
