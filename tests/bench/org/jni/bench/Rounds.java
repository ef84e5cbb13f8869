package org.jni.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs trials in turn, round after round, so that a machine's slow spell hits both sides. */
final class Rounds {
  private final Workspace workspace;
  private final int rounds;
  private final Map<Trial, List<Trial.Outcome>> outcomes = new HashMap<>();
  private final Set<Trial> broken = new HashSet<>();
  private final List<String> failures = new ArrayList<>();

  Rounds(Workspace workspace, int rounds) {
    this.workspace = workspace;
    this.rounds = rounds;
  }

  /** Trials that an earlier group ran are not run again. A comparison that fails has no result. */
  Results measure(Group group) throws IOException, InterruptedException {
    for (int round = 0; round < rounds; round++) {
      for (Comparison comparison : group.comparisons()) {
        for (Trial trial : comparison.trials()) {
          if (!broken.contains(trial) && outcomesOf(trial).size() == round) {
            run(trial);
          }
        }
      }
    }
    Results results = new Results();
    for (Comparison comparison : group.comparisons()) {
      if (comparison.trials().stream().anyMatch(broken::contains)) {
        failures.add(group.idOf(comparison) + ": a run failed");
      } else if (group.layout() != Group.Layout.GROWTH && outputsOf(comparison).size() > 1) {
        failures.add(group.idOf(comparison) + ": the outputs differ: " + outputsOf(comparison));
      } else {
        results.put(group.idOf(comparison), resultOf(comparison));
      }
    }
    return results;
  }

  List<String> failures() {
    return failures;
  }

  private void run(Trial trial) throws InterruptedException {
    try {
      Trial.Outcome outcome = trial.run(workspace);
      outcomesOf(trial).add(outcome);
      System.err.printf("%9s  %s%n", Units.time(outcome.sample().seconds()), trial);
    } catch (IOException e) {
      broken.add(trial);
      System.err.printf("%9s  %s: %s%n", "FAILED", trial, e.getMessage());
    }
  }

  private List<Trial.Outcome> outcomesOf(Trial trial) {
    return outcomes.computeIfAbsent(trial, unused -> new ArrayList<>());
  }

  private Set<String> outputsOf(Comparison comparison) {
    Set<String> outputs = new HashSet<>();
    for (Trial trial : List.of(comparison.subject(), comparison.baseline())) {
      outcomesOf(trial).forEach(outcome -> outputs.add(outcome.output()));
    }
    return outputs;
  }

  private Result resultOf(Comparison comparison) throws IOException {
    return new Result(
        Machine.describe(),
        rounds,
        medianOf(comparison.subject()),
        medianOf(comparison.baseline()),
        comparison.floor() == null ? null : medianOf(comparison.floor()));
  }

  private Sample medianOf(Trial trial) {
    return Sample.median(outcomesOf(trial).stream().map(Trial.Outcome::sample).toList());
  }
}
