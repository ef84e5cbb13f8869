package org.jni.tests.local;

import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.set;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;

/** A task that reads many splits gives what a task for each would. */
class PackedSplitsTest extends LocalTest {
  private static final Step UNTUNED = set("rust.tune", false);
  private static final int FILES = 12;

  @Test
  void wordsOfPlainCompressedAndEmptyFiles() throws Exception {
    Scenario given = given("", "\uFEFFmarked\r\nline", "x".repeat(300_000) + "\nend");
    for (int file = 0; file < FILES; file++) {
      given.file(file + (file % 3 == 0 ? ".gz" : ".txt"), Samples.prose(file, 3000, 500));
    }
    assertEquals(1, given.compare(Plain.WORD_COUNT, rust("wordcount")).tasks(Route.READ));
    Step twoAtOnce = set(LocalJobRunner.LOCAL_MAX_MAPS, 2).and(Step.reducers(3));
    given.compare(Plain.WORD_COUNT.and(twoAtOnce), rust("wordcount").and(twoAtOnce));
  }

  @Test
  void eachLineKeepsItsFileAndOffset() throws Exception {
    Scenario given = given();
    for (int file = 0; file < FILES; file++) {
      given.file("file" + file, "a" + file + "\nb" + file + "\n");
    }
    comparePacked(given, rust("origins"));
    Step sorted = rust("lines").and(Step.reducers(1));
    comparePacked(numbered("the same\nlines\n"), sorted);
  }

  @Test
  void eachSplitHasItsOwnStateAndCleanup() throws Exception {
    Outcome packed = comparePacked(numbered("2\n3\n"), rust("counting"));
    assertEquals(
        FILES * 6, packed.assertText("cleaned up\n".repeat(FILES)).counter("Test", "TICKS"));
  }

  @Test
  void eachSplitKeepsTheNumberOfItsTask() throws Exception {
    Scenario given = given();
    for (int file = 0; file < FILES; file++) {
      given.file("file" + file, "a".repeat(1 + file * 5 % FILES));
    }
    comparePacked(given, rust("task-numbers"));
  }

  @Test
  void aJobThatMayLoseTasksKeepsThem() throws Exception {
    Step tolerant = rust("wordcount").and(set("mapreduce.map.failures.maxpercent", 10));
    assertEquals(FILES, numbered("a b\n").compare(Plain.WORD_COUNT, tolerant).tasks(Route.READ));
  }

  @Test
  void eachSplitMaySkipItsOwnBadRecords() throws Exception {
    Scenario given = numbered("bad\n1\n").set("rust.bad.records.limit", 1);
    assertEquals(FILES, comparePacked(given, rust("numbers")).counter("Rust", "BAD_RECORDS"));
  }

  @Test
  void aFailureNamesItsFileAndByte() throws Exception {
    numbered("1\n")
        .file("wrong", "1\nx\n")
        .run(rust("numbers"))
        .assertFailed("at byte 2 of", "wrong");
    numbered("1\n")
        .rawFile("archive", Samples.hex("50 4b 03 04 14 00"))
        .run(rust("numbers"))
        .assertFailed("archive");
  }

  @Test
  void wholeFiles() throws Exception {
    Scenario given = given().file("empty", "");
    for (int file = 0; file < FILES; file++) {
      given.file("file" + file, "number " + file);
    }
    Step sorted = rust("whole-files").and(Step.reducers(1));
    Outcome packed = given.run(sorted).assertSameAs(given.run(sorted.and(UNTUNED)));
    assertEquals(1, packed.tasks(Route.SORT));
  }

  @Test
  void aMapOnlyJobAndALimitOnSplitsKeepTheirTasks() throws Exception {
    Scenario given = numbered("a b\n");
    assertEquals(FILES, given.compare(Plain.COPY, rust("lines")).tasks(Route.READ));
    Step limited = rust("wordcount").and(set(FileInputFormat.SPLIT_MAXSIZE, 8));
    assertEquals(FILES / 2, given.compare(Plain.WORD_COUNT, limited).tasks(Route.READ));
  }

  private Scenario numbered(String text) throws Exception {
    Scenario given = given();
    for (int file = 0; file < FILES; file++) {
      given.file("file" + file, text);
    }
    return given;
  }

  private static Outcome comparePacked(Scenario given, Step job) throws Exception {
    Outcome apart = given.run(job.and(UNTUNED));
    Outcome packed = given.run(job).assertSameAs(apart);
    assertEquals(FILES, apart.tasks(Route.READ));
    assertEquals(1, packed.tasks(Route.READ));
    return packed;
  }
}
