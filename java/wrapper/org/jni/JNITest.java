package org.jni;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jni.io.BlockSink;
import org.jni.task.Host;

/** The native methods of {@code libJNITest.so}. Every {@code long} state comes from a Handle. */
public final class JNITest {
  /** Changes whenever a method here does, or one that Rust calls back. */
  static final int BRIDGE_VERSION = 1;

  static {
    NativeLibrary.loadForPrintLine();
  }

  private JNITest() {}

  /**
   * Returns a string equal to {@code line}, after a trip through Rust.
   *
   * @throws NullPointerException if {@code line} is null
   */
  @SuppressWarnings("checkstyle:MethodName")
  public static native String PrintLine(String line);

  static native int bridgeVersion();

  static native String release();

  static native void register();

  static native String describe() throws IOException;

  static native void free(long state) throws IOException;

  static native long openFunction(String name, boolean isPartitioner, Host host, BlockSink replies)
      throws IOException;

  static native void attachArguments(long function, ByteBuffer buffer) throws IOException;

  static native ByteBuffer viewReply(long function) throws IOException;

  /** Returns the length of the reply, inverted if the last view does not cover it. */
  static native int callFunction(long function, int length)
      throws IOException, InterruptedException;

  static native void map(
      String job,
      String inputName,
      Host host,
      String file,
      InputStream input,
      long start,
      long end,
      long foldBudget,
      long sorter,
      boolean usesOwnPartitioner,
      BlockSink output,
      String separator)
      throws IOException, InterruptedException;

  static native void reduce(
      String job,
      boolean isCombiner,
      Host host,
      long cursor,
      InputStream input,
      boolean groupsAreMarked,
      BlockSink output,
      String separator)
      throws IOException, InterruptedException;

  static native long openSorter(
      Storage storage, String keyClass, int partitions, long budget, int fanIn, int combineSpills)
      throws IOException;

  static native void sort(long sorter, byte[] frames, int length)
      throws IOException, InterruptedException;

  static native void finishSort(long sorter) throws IOException, InterruptedException;

  static native long openMerge(
      Storage storage, String keyClass, int[] files, int[] inMemory, long budget, int fanIn)
      throws IOException;

  static native boolean nextBlock(long cursor, BlockSink sink) throws IOException;
}
