package org.jni.bench;

import java.util.List;
import java.util.function.Predicate;

/** One table of comparisons. */
record Group(String name, Layout layout, List<Comparison> comparisons) {
  enum Layout {
    JOBS,
    /** The work is done in containers, whose time is summed. */
    CLUSTER,
    /** One job on two sizes of input, so the outputs differ. */
    GROWTH,
    CALLS
  }

  String idOf(Comparison comparison) {
    return name + "/" + comparison.name();
  }

  /** Keeps all comparisons if the group is named, and those whose ids start as given. */
  Group select(List<String> cases) {
    Predicate<Comparison> isChosen =
        comparison ->
            cases.stream()
                .anyMatch(start -> start.contains("/") && idOf(comparison).startsWith(start));
    boolean whole = cases.contains(name) || cases.contains(Options.ALL);
    return whole ? this : new Group(name, layout, comparisons.stream().filter(isChosen).toList());
  }
}
