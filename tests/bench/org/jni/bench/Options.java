package org.jni.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The command line of scripts/bench. */
final class Options {
  static final String ALL = "all";
  static final String USAGE =
      """
      usage: scripts/bench [OPTION...] [CASE...]
        CASE          a group, or the start of a case's name, or 'all' (default: jobs)
        --list        name the cases
        --runs N      runs of each contender (default: 3)
        --size MB     size of the generated input (default: 500)
        --input DIR   your own text, for the cases that can read any
        --floors      in the group accelerate, also time each job's mapper alone
        --publish     merge the results into docs/benchmarks.md and its chart;
                      with no CASE, only write those again from the published results
      """;

  final List<String> cases = new ArrayList<>();
  Optional<Path> input = Optional.empty();
  int runs = 3;
  long bytes = 500_000_000;
  boolean floors;
  boolean help;
  boolean list;
  boolean publish;

  Options(String... commandLine) {
    for (Iterator<String> args = List.of(commandLine).iterator(); args.hasNext(); ) {
      String arg = args.next();
      switch (arg) {
        case "--help", "-h" -> help = true;
        case "--floors" -> floors = true;
        case "--list" -> list = true;
        case "--publish" -> publish = true;
        case "--runs" -> runs = positive(arg, args);
        case "--size" -> bytes = positive(arg, args) * 1_000_000L;
        case "--input" -> input = Optional.of(folder(arg, args));
        default -> cases.add(arg);
      }
    }
    if (cases.isEmpty() && !publish) {
      cases.add(list ? ALL : "jobs");
    }
  }

  private static int positive(String option, Iterator<String> args) {
    String value = args.hasNext() ? args.next() : "";
    if (!value.matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(option + " needs a whole number above 0");
    }
    return Integer.parseInt(value);
  }

  private static Path folder(String option, Iterator<String> args) {
    Path folder = args.hasNext() ? Path.of(args.next()) : null;
    if (folder == null || !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(option + " needs a folder that exists");
    }
    return folder.toAbsolutePath();
  }
}
