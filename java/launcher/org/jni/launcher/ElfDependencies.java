package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jni.internal.load.Elf;

/** Reads which shared libraries an ELF file needs, and which symbol versions of each. */
final class ElfDependencies {
  // Field offsets and constants, under their names in the ELF specification.
  private static final int SH_TYPE = 4;
  private static final int SH_OFFSET = 24;
  private static final int SH_SIZE = 32;
  private static final int SH_LINK = 40;
  private static final int SH_INFO = 44;
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_GNU_VERNEED = 0x6ffffffe;
  private static final int SHT_GNU_VERSYM = 0x6fffffff;
  private static final int ST_INFO = 4;
  private static final int ST_SHNDX = 6;
  private static final int SYM_SIZE = 24;
  private static final int SHN_UNDEF = 0;
  private static final int STB_GLOBAL = 1;
  private static final int VER_NDX_GLOBAL = 1;
  private static final int DT_NULL = 0;
  private static final int DT_NEEDED = 1;
  private static final int D_VAL = 8;
  private static final int DYN_SIZE = 16;
  private static final int VN_CNT = 2;
  private static final int VN_FILE = 4;
  private static final int VN_AUX = 8;
  private static final int VN_NEXT = 12;
  private static final int VNA_NAME = 8;
  private static final int VNA_NEXT = 12;

  /** By library. */
  final Map<String, List<String>> versions = new LinkedHashMap<>();

  /** Symbols that the file cannot do without, but that it ties to no library. */
  final List<String> looseSymbols = new ArrayList<>();

  private final ByteBuffer elf;

  private ElfDependencies(ByteBuffer elf) {
    this.elf = elf.order(ByteOrder.LITTLE_ENDIAN);
  }

  static ElfDependencies read(File file) throws IOException {
    try (FileChannel channel = FileChannel.open(file.toPath())) {
      ByteBuffer elf = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      if (!Elf.is64BitLittleEndian(elf)) {
        throw new IOException(
            file + " is not for 64-bit Linux; `hadoop-jni jar --arch x86_64` builds one that is");
      }
      ElfDependencies reader = new ElfDependencies(elf);
      reader.readSections();
      return reader;
    }
  }

  private void readSections() {
    for (int i = 0; i < Elf.sectionCount(elf); i++) {
      int section = section(i);
      int type = elf.getInt(section + SH_TYPE);
      if (type == SHT_DYNAMIC) {
        readLibraries(section);
      } else if (type == SHT_GNU_VERNEED) {
        readVersions(section);
      } else if (type == SHT_GNU_VERSYM) {
        readSymbols(section);
      }
    }
  }

  private void readLibraries(int section) {
    for (int entry = start(section); elf.getLong(entry) != DT_NULL; entry += DYN_SIZE) {
      if (elf.getLong(entry) == DT_NEEDED) {
        versionsOf(string(section, entry + D_VAL));
      }
    }
  }

  private void readVersions(int section) {
    int library = start(section);
    for (int i = 0; i < elf.getInt(section + SH_INFO); i++) {
      int version = library + elf.getInt(library + VN_AUX);
      for (int j = 0; j < elf.getChar(library + VN_CNT); j++) {
        versionsOf(string(section, library + VN_FILE)).add(string(section, version + VNA_NAME));
        version += elf.getInt(version + VNA_NEXT);
      }
      library += elf.getInt(library + VN_NEXT);
    }
  }

  /** The section holds a version number for each symbol of the table that it is linked with. */
  private void readSymbols(int section) {
    int table = section(elf.getInt(section + SH_LINK));
    for (int i = 0; i < elf.getLong(table + SH_SIZE) / SYM_SIZE; i++) {
      int symbol = start(table) + i * SYM_SIZE;
      if (elf.getChar(symbol + ST_SHNDX) == SHN_UNDEF
          && elf.get(symbol + ST_INFO) >> 4 == STB_GLOBAL
          && elf.getChar(start(section) + i * Character.BYTES) <= VER_NDX_GLOBAL) {
        looseSymbols.add(string(table, symbol));
      }
    }
  }

  private List<String> versionsOf(String library) {
    return versions.computeIfAbsent(library, name -> new ArrayList<>());
  }

  private int section(int index) {
    return (int) Elf.sectionHeader(elf, index);
  }

  private int start(int section) {
    return (int) elf.getLong(section + SH_OFFSET);
  }

  /** The string that a field points to, in the string table that its section is linked with. */
  private String string(int section, int field) {
    StringBuilder text = new StringBuilder();
    int at = start(section(elf.getInt(section + SH_LINK))) + elf.getInt(field);
    for (; elf.get(at) != 0; at++) {
      text.append((char) elf.get(at));
    }
    return text.toString();
  }
}
