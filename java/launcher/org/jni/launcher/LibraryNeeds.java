package org.jni.launcher;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a node must have to load a library: a glibc, and maybe other shared libraries. */
final class LibraryNeeds {
  static final String OLDEST_GLIBC = "2.17";

  private static final String PART_OF_GLIBC =
      "(lib(c|m|dl|pthread|resolv|rt|util)|ld-linux.*)\\.so.*";
  private static final Comparator<String> BY_VERSION = Comparator.comparingLong(LibraryNeeds::rank);

  private String glibc = OLDEST_GLIBC;
  private final List<String> others = new ArrayList<>();
  private final List<String> missingSymbols = new ArrayList<>();

  private LibraryNeeds() {}

  static LibraryNeeds of(File library) throws IOException {
    LibraryNeeds needs = new LibraryNeeds();
    ElfDependencies dependencies = ElfDependencies.read(library);
    dependencies.versions.forEach(needs::add);
    // Linking a library never fails over a missing function, such as one of a later glibc.
    if (needs.others.isEmpty()) {
      needs.missingSymbols.addAll(dependencies.looseSymbols);
    }
    return needs;
  }

  /** Versions are like GLIBC_2.34 or CXXABI_1.3.9. Only the newest of each family matters. */
  private void add(String library, List<String> versions) {
    Map<String, String> newest = new TreeMap<>();
    for (String version : versions) {
      newest.merge(version.replaceFirst("_[0-9.]+$", ""), version, LibraryNeeds::newer);
    }
    if (!library.matches(PART_OF_GLIBC)) {
      others.add(
          library + (newest.isEmpty() ? "" : " (" + String.join(", ", newest.values()) + ")"));
    } else if (newest.containsKey("GLIBC")) {
      glibc = newer(glibc, newest.get("GLIBC").substring("GLIBC_".length()));
    }
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!glibc.equals(OLDEST_GLIBC)) {
      warnings.add(
          String.format(
              "a node with a glibc older than %s cannot load this library. With Zig it is built for"
                  + " glibc %s: %s",
              glibc, OLDEST_GLIBC, Crate.GET_ZIGBUILD));
    }
    for (String library : others) {
      warnings.add("a node may lack " + library + ". Install it there, or link it statically");
    }
    for (String symbol : missingSymbols) {
      warnings.add(
          "a node may lack the symbol " + symbol + ": glibc " + glibc + " does not have it");
    }
    return warnings;
  }

  @Override
  public String toString() {
    List<String> more = others.isEmpty() ? missingSymbols : others;
    return "glibc " + glibc + " and " + (more.isEmpty() ? "nothing else" : String.join(", ", more));
  }

  private static String newer(String one, String other) {
    return BY_VERSION.compare(one, other) >= 0 ? one : other;
  }

  private static long rank(String version) {
    long rank = 0;
    String[] parts = version.substring(version.lastIndexOf('_') + 1).split("\\.");
    for (int i = 0; i < 4; i++) {
      boolean isNumber = i < parts.length && parts[i].matches("\\d{1,4}");
      rank = rank * 10_000 + (isNumber ? Integer.parseInt(parts[i]) : 0);
    }
    return rank;
  }
}
