package org.jni.bench;

import java.util.List;

/** One table of comparisons. */
record Group(String name, Layout layout, List<Comparison> comparisons) {
  enum Layout {
    JOBS,
    /** The work is done in containers, whose CPU time and memory the harness does not see. */
    CLUSTER,
    /** One job on two sizes of input, so the outputs differ. */
    GROWTH,
    CALLS
  }

  String idOf(Comparison comparison) {
    return name + "/" + comparison.name();
  }

  /** Keeps the comparisons whose ids start with one of these. */
  Group select(List<String> prefixes) {
    return new Group(
        name,
        layout,
        comparisons.stream()
            .filter(comparison -> prefixes.stream().anyMatch(idOf(comparison)::startsWith))
            .toList());
  }
}
