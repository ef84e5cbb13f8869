package org.jni.tests.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.jni.RustJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test of keys whose order Rust must guess. Its outcomes hold what the sort logs, too. */
abstract class AnyKeyTest extends LocalTest {
  private static final Logger SORT_LOG = Logger.getLogger("org.jni.internal.sort");

  @BeforeEach
  final void hearTheSort() {
    SORT_LOG.setLevel(Level.INFO);
  }

  @AfterEach
  final void stopHearingTheSort() {
    SORT_LOG.setLevel(null);
  }

  /** A map for each text. Both sides merge in several passes, and the reducers on disk too. */
  final Scenario cramped(String... texts) throws IOException {
    return given(texts)
        .set(MRJobConfig.IO_SORT_FACTOR, 2)
        .set(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, 2 << 20);
  }

  static Outcome compareAccelerated(Scenario given, Step job) throws Exception {
    return assertRustSorted(given.compare(job, job.and(RustJob::accelerate)));
  }

  static Outcome assertRustSorted(Outcome outcome) {
    assertEquals(outcome.settings.getInt(MRJobConfig.NUM_MAPS, 0), outcome.tasks(Route.SORT));
    assertEquals(outcome.settings.getInt(MRJobConfig.NUM_REDUCES, 0), outcome.tasks(Route.MERGE));
    return outcome;
  }

  static void assertGuessedRightly(Outcome outcome) {
    List<String> lines =
        outcome.warnings.stream().filter(line -> line.contains("Rust found")).toList();
    assertFalse(lines.isEmpty(), "No task's log speaks of an order");
    assertEquals(
        List.of(),
        lines.stream().filter(line -> !line.startsWith("Rust found the order of")).toList());
  }
}
