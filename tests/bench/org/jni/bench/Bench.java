package org.jni.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The main class of scripts/bench. */
public final class Bench {
  private final Path root = Path.of(System.getProperty("bench.root"));
  private final List<Group> groups;
  private final Options options;

  private Bench(Options options) {
    this.options = options;
    groups = Cases.all(options.floors);
  }

  public static void main(String[] args) throws InterruptedException {
    try {
      System.exit(new Bench(new Options(args)).run() ? 0 : 1);
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("bench: " + e.getMessage());
      System.exit(1);
    }
  }

  private boolean run() throws IOException, InterruptedException {
    if (options.help) {
      System.out.print(Options.USAGE);
      return true;
    }
    List<Group> selected = select();
    if (options.list) {
      selected.forEach(Bench::list);
      return true;
    }
    Inputs inputs = new Inputs(root.resolve("build/bench/input"), options.bytes, options.input);
    Workspace workspace = new Workspace(root, inputs, new Cluster(root));
    try {
      return measure(selected, new Rounds(workspace, options.runs));
    } finally {
      workspace.cluster().stop();
      workspace.emptyScratch();
    }
  }

  private boolean measure(List<Group> selected, Rounds rounds)
      throws IOException, InterruptedException {
    publish(new Results());
    for (Group group : selected) {
      Results results = rounds.measure(group);
      if (!results.of(group).isEmpty()) {
        System.out.printf("%n%s%n%n%s%n", group.name(), Table.of(group, results.of(group)));
      }
      publish(results);
    }
    rounds.failures().forEach(failure -> System.err.println("bench: " + failure));
    return rounds.failures().isEmpty();
  }

  private List<Group> select() {
    for (String prefix : options.cases) {
      if (groups.stream()
          .allMatch(group -> group.select(List.of(prefix)).comparisons().isEmpty())) {
        throw new IllegalArgumentException(
            "no case or option '" + prefix + "'; see --list and --help");
      }
    }
    return groups.stream()
        .map(group -> group.select(options.cases))
        .filter(group -> !group.comparisons().isEmpty())
        .toList();
  }

  private static void list(Group group) {
    for (Comparison each : group.comparisons()) {
      System.out.printf("%-34s %s against %s%n", group.idOf(each), each.title(), each.against());
    }
  }

  /** Called after each group, so that an interrupted run keeps the groups that it finished. */
  private void publish(Results newer) throws IOException {
    if (options.publish) {
      Path file = root.resolve("tests/bench/results.json");
      Results results = Results.load(file);
      results.putAll(newer);
      Page.publish(root.resolve("docs"), groups, results);
      results.save(file);
    }
  }
}
