package org.jni.tests.local;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jni.RustJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the switch, a Java reducer gets its keys and values as it does from Hadoop's context. */
class GroupsTest extends LocalTest {
  private static final String PROSE = Samples.prose(3, 60_000, 3000);

  @ParameterizedTest
  @ValueSource(ints = {0, 1 << 20})
  void randomMarksAndResets(int storeBytes) throws Exception {
    // The keys of a group differ, so its values have one order.
    Step numbers =
        Plain.lines(
            IntWritable.class,
            Text.class,
            (at, line, out) -> {
              for (int number = 0; number < 1600; number++) {
                out.write(new IntWritable(number), new Text("v" + number));
              }
            });
    Scenario given =
        given("one line")
            .with(numbers.and(Plain.reducer(GroupsTest::wander)))
            .with(job -> job.setGroupingComparatorClass(SameEight.class))
            .set(MRJobConfig.REDUCE_MARKRESET_BUFFER_SIZE, storeBytes);
    // The store leaves files behind on stock Hadoop too, so only the outputs are compared.
    Parts stock = given.run(job -> {}).assertSucceeded().parts;
    given.run(RustJob::accelerate).assertSucceeded().parts.assertSameAs(stock);
  }

  @Test
  void aReducerThatChangesItsKeyAndLeavesValuesUnread() throws Exception {
    Step changing =
        Plain.<Text, LongWritable>reducer(
            (word, ones, out) -> {
              int seen = 0;
              for (LongWritable one : ones) {
                out.write(word, one);
                word.set("changed");
                one.set(-1);
                if (++seen == 3) {
                  break;
                }
              }
            });
    compare(given(PROSE, PROSE), Plain.WORDS.and(changing));
  }

  @Test
  void aReducerThatReadsRecordByRecord() throws Exception {
    compare(given(PROSE), Plain.WORDS.and(job -> job.setReducerClass(ByRecord.class)));
  }

  @Test
  void aGroupingComparatorThatKeepsEqualKeysApart() throws Exception {
    Step apart = job -> job.setGroupingComparatorClass(NeverEqual.class);
    Outcome outcome = compare(given(PROSE, PROSE), Plain.WORD_COUNT.and(apart));
    assertEquals(120_000, outcome.counter(TaskCounter.REDUCE_INPUT_GROUPS));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aSortComparatorThatJoinsUnequalKeys(int maps) throws Exception {
    Step numbers =
        Plain.lines(
            IntWritable.class,
            LongWritable.class,
            (at, line, out) -> {
              for (int number = 0; number < 80_000; number++) {
                out.write(new IntWritable(number * 7 % 80_000), new LongWritable(1));
              }
            });
    Step sums =
        Plain.<IntWritable, LongWritable>reducer(
            (key, ones, out) -> out.write(key.get() / 8, Plain.sum(ones)));
    Outcome outcome =
        compare(
            given("a,b,c".substring(0, 2 * maps - 1).split(",")),
            numbers.and(sums).and(job -> job.setSortComparatorClass(SameEight.class)));
    assertEquals(10_000, outcome.counter(TaskCounter.REDUCE_INPUT_GROUPS));
  }

  @Test
  void aReducerThatReadsItsOutputCounterWhileBatchesAreWritten() throws Exception {
    Step counting =
        Plain.reducer(
            (word, ones, out) -> {
              for (Object one : ones) {
                long written = out.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue();
                out.write(written + " is the number of this line, from zero", one);
              }
            });
    compare(given(PROSE), Plain.WORDS.and(counting));
  }

  private static Outcome compare(Scenario given, Step job) throws Exception {
    Outcome stock = given.run(job);
    return given
        .run(job.and(RustJob::accelerate))
        .assertSameAs(stock)
        .assertRoutes(Route.READ, Route.SORT, Route.MERGE, Route.WRITE)
        .assertCountersAs(stock, List.of(TaskCounter.REDUCE_INPUT_RECORDS));
  }

  private static void wander(
      IntWritable key, Iterable<Text> group, Reducer<IntWritable, Text, Object, Object>.Context out)
      throws IOException, InterruptedException {
    ReduceContext.ValueIterator<Text> values = (ReduceContext.ValueIterator<Text>) group.iterator();
    Random random = new Random(key.get());
    StringBuilder seen = new StringBuilder();
    boolean hasMoved = true;
    for (int step = 0; step < 30; step++) {
      try {
        int choice = random.nextInt(8);
        // Hadoop's store breaks on a mark or reset that follows another directly.
        if (choice == 0 && hasMoved) {
          values.mark();
        } else if (choice == 1 && hasMoved) {
          values.reset();
        } else if (choice == 2) {
          values.clearMark();
        } else {
          seen.append(values.hasNext()).append(values.next()).append('@').append(key);
        }
        hasMoved = choice > 2;
      } catch (IOException | NoSuchElementException e) {
        seen.append(e.getMessage());
        break;
      }
    }
    out.write(key, seen);
  }

  static final class SameEight extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Integer.compare(readInt(a, aStart) / 8, readInt(b, bStart) / 8);
    }
  }

  static final class NeverEqual extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return -1;
    }
  }

  static final class ByRecord extends Reducer<Text, LongWritable, Object, Object> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      context.write(context.getCurrentKey(), "before");
      while (context.nextKeyValue() && context.nextKey()) {
        context.write(context.getCurrentKey(), context.getCurrentValue());
      }
      context.write(context.nextKeyValue(), context.getCurrentKey());
    }
  }
}
