package org.jni.bench;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The latest result of each comparison. */
final class Results {
  record Row(Comparison comparison, Result result) {}

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, Result> byId = new TreeMap<>();

  static Results load(Path file) throws IOException {
    Results results = new Results();
    if (Files.exists(file)) {
      results.byId.putAll(
          JSON.readValue(file.toFile(), new TypeReference<Map<String, Result>>() {}));
    }
    return results;
  }

  void save(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(byId) + "\n");
  }

  void put(String id, Result result) {
    byId.put(id, result);
  }

  void putAll(Results newer) {
    byId.putAll(newer.byId);
  }

  /** The group's comparisons that have a result, in the group's order. */
  List<Row> of(Group group) {
    return group.comparisons().stream()
        .map(comparison -> new Row(comparison, byId.get(group.idOf(comparison))))
        .filter(row -> row.result() != null)
        .toList();
  }
}
