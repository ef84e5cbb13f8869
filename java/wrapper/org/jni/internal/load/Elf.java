package org.jni.internal.load;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.hadoop.classification.InterfaceAudience;

/**
 * Checks a Linux library before the system's loader sees it. That loader kills the process over a
 * truncated file, and reports one for another architecture as missing. The launcher reads the
 * header through this class too.
 */
@InterfaceAudience.Private
public final class Elf {
  private static final int HEADER_BYTES = 64;
  private static final int MAGIC = 0x7f454c46;
  private static final int BITS_64 = 2;
  private static final int LITTLE_ENDIAN = 1;

  // Offsets in the header of a 64-bit file.
  private static final int CLASS = 4;
  private static final int DATA = 5;
  private static final int MACHINE = 18;
  private static final int SECTIONS_START = 40;
  private static final int SECTION_BYTES = 58;
  private static final int SECTION_COUNT = 60;

  private Elf() {}

  static void requireLoadable(File file) throws IOException {
    if (!System.getProperty("os.name").equals("Linux")) {
      return;
    }
    long size = file.length();
    if (size < HEADER_BYTES) {
      throw new IOException("it is truncated: it has only " + size + " bytes");
    }
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      in.readFully(header.array());
    }
    if (header.getInt(0) != MAGIC) {
      throw new IOException("it is not a Linux (ELF) library");
    }
    header.order(
        header.get(DATA) == LITTLE_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    String machine = machine(header.getChar(MACHINE));
    String ours = LibrarySearch.thisMachine();
    if (machine != null && !ours.startsWith(machine)) {
      throw new IOException("it is built for " + machine + ", but this JVM is " + ours);
    }
    // Linkers put the table of sections last.
    long end = sectionHeader(header, sectionCount(header));
    if (header.get(CLASS) == BITS_64 && size < end) {
      throw new IOException("it is truncated: it has " + size + " of " + end + " bytes");
    }
  }

  /** Whether a file, still in a buffer's first byte order, is 64-bit, little-endian ELF. */
  public static boolean is64BitLittleEndian(ByteBuffer file) {
    return file.getInt(0) == MAGIC && file.get(CLASS) == BITS_64 && file.get(DATA) == LITTLE_ENDIAN;
  }

  public static int sectionCount(ByteBuffer file) {
    return file.getChar(SECTION_COUNT);
  }

  /** Where in the file the header of a section starts. */
  public static long sectionHeader(ByteBuffer file, int index) {
    return file.getLong(SECTIONS_START) + (long) index * file.getChar(SECTION_BYTES);
  }

  /** Returns null for a machine that we leave to the system's loader. */
  private static String machine(int code) {
    switch (code) {
      case 3:
        return "i386";
      case 21:
        return "ppc64";
      case 22:
        return "s390";
      case 40:
        return "arm";
      case 62:
        return "x86_64";
      case 183:
        return "aarch64";
      case 243:
        return "riscv";
      default:
        return null;
    }
  }
}
