package org.jni.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Rewrites the chart, and the parts of docs/benchmarks.md that stand between markers. */
final class Page {
  private static final String END = "<!-- end -->";

  private Page() {}

  static void publish(Path docs, List<Group> groups, Results results) throws IOException {
    Path file = docs.resolve("benchmarks.md");
    String page = Files.readString(file);
    List<Results.Row> all = new ArrayList<>();
    Map<String, List<Results.Row>> charted = new LinkedHashMap<>();
    for (Group group : groups) {
      List<Results.Row> rows = results.of(group);
      if (!page.contains(marker(group.name()))) {
        continue;
      }
      all.addAll(rows);
      page = replace(page, group.name(), rows.isEmpty() ? "Not measured.\n" : table(group, rows));
      if (Cases.CHARTED.containsKey(group.name()) && !rows.isEmpty()) {
        charted.put(Cases.CHARTED.get(group.name()), rows);
      }
    }
    Files.writeString(file, replace(page, "machine", machines(all)));
    Files.writeString(docs.resolve("benchmarks.svg"), Chart.of(charted));
  }

  private static String table(Group group, List<Results.Row> rows) {
    var runs = rows.stream().mapToInt(row -> row.result().runs()).summaryStatistics();
    String range = runs.getMin() + (runs.getMin() == runs.getMax() ? "" : " to " + runs.getMax());
    String basis = runs.getMax() == 1 ? "One run each" : "Medians of " + range + " runs";
    return Table.of(group, rows) + "\n" + basis + ", from `scripts/bench " + group.name() + "`.\n";
  }

  private static String machines(List<Results.Row> rows) {
    return rows.stream()
        .map(row -> "Measured on " + row.result().machine() + ".\n")
        .distinct()
        .collect(Collectors.joining());
  }

  private static String marker(String name) {
    return "<!-- scripts/bench: " + name + " -->";
  }

  private static String replace(String page, String name, String content) throws IOException {
    String marker = marker(name);
    int start = page.indexOf(marker);
    int end = page.indexOf(END, start);
    if (start < 0 || end < 0) {
      throw new IOException("docs/benchmarks.md lacks " + marker + " and " + END);
    }
    return page.substring(0, start) + marker + "\n" + content + page.substring(end);
  }
}
