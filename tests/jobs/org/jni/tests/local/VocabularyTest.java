package org.jni.tests.local;

import static org.jni.tests.local.Route.GROUP;
import static org.jni.tests.local.Route.MERGE;
import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Route.SORT;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.jni.tests.local.Step.rustReducer;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;

/** Structs, tuples, secondary sort, partitioners and a user's own Writable. */
class VocabularyTest extends LocalTest {
  private static final Step NAME_AND_NUMBER_KEYS =
      Plain.lines(
          Entry.class,
          LongWritable.class,
          (at, line, out) -> out.write(new Entry(line), new LongWritable(1)));

  private static final Step JAVA_SECONDARY_SORT =
      NAME_AND_NUMBER_KEYS
          .and(job -> job.setGroupingComparatorClass(ByName.class))
          .and(
              Plain.<Entry, LongWritable>reducer(
                  (key, ones, out) -> {
                    StringBuilder numbers = new StringBuilder();
                    ones.forEach(one -> numbers.append(key.number).append(';'));
                    out.write(key.name, numbers);
                  }));

  @Test
  void structsAsValues() throws Exception {
    Step java =
        Plain.lines(
                Text.class,
                LongWritable.class,
                (at, line, out) ->
                    out.write(new Entry(line).name, new LongWritable(new Entry(line).number)))
            .and(
                Plain.<Text, LongWritable>reducer(
                    (name, numbers, out) -> {
                      LongSummaryStatistics all = new LongSummaryStatistics();
                      numbers.forEach(number -> all.accept(number.get()));
                      out.write(name, all.getMin() + " " + all.getMax() + " " + all.getCount());
                    }));
    entries().with(reducers(3)).compare(java, rust("ranges")).assertRoutes(Route.ALL);
  }

  @Test
  void tuplesSortInTheirNaturalOrder() throws Exception {
    Scenario given = entries();
    Outcome java = given.run(NAME_AND_NUMBER_KEYS.and(Plain.SUM));
    given.run(rust("tuples")).assertSameAs(java).assertRoutes(Route.ALL);
    given.run(Step.STOCK_SORT.and(rust("tuples"))).assertSameAs(java).assertRoutes(READ, WRITE);
  }

  @Test
  void aSecondarySortFromRustAlone() throws Exception {
    Scenario given = entries().with(reducers(3));
    Outcome java = given.run(JAVA_SECONDARY_SORT);
    given.run(rust("secondary-sort")).assertSameAs(java).assertRoutes(Route.ALL);
    given
        .run(Step.STOCK_SORT.and(rust("secondary-sort")))
        .assertSameAs(java)
        .assertRoutes(READ, WRITE);

    Outcome small =
        given("u 3\nu 1\nv 2\nu 2").compare(JAVA_SECONDARY_SORT, rust("secondary-sort"));
    assertEquals(
        2, small.assertText("u\t1;2;3;\nv\t2;\n").counter(TaskCounter.REDUCE_INPUT_GROUPS));
  }

  @Test
  void underAJavaGroupingComparatorEachValueKeepsItsKey() throws Exception {
    Step java =
        Plain.<Text, LongWritable>reducer(
            (word, ones, out) -> {
              StringBuilder keys = new StringBuilder();
              ones.forEach(one -> keys.append(word).append('=').append(one).append(';'));
              out.write(keys, NullWritable.get());
            });
    Step rust = rustReducer("list-keys").and(job -> job.setOutputValueClass(NullWritable.class));
    given(Samples.prose(1, 40_000, 2000))
        .with(Plain.WORDS.and(Groups.BY_FIRST_BYTE).and(reducers(2)))
        .compare(java, rust)
        .assertRoutes(SORT, MERGE, WRITE);
  }

  @Test
  void aPartitionerInRustServesRustAndJavaMappers() throws Exception {
    Scenario given = given(Samples.prose(2, 3000, 2000)).with(reducers(4));
    Outcome java = given.run(Plain.WORD_COUNT.and(job -> job.setPartitionerClass(ByLength.class)));
    given.run(rust("by-length")).assertSameAs(java).assertRoutes(Route.ALL);
    given.run(Step.STOCK_SORT.and(rust("by-length"))).assertSameAs(java).assertRoutes(READ, WRITE);
    given
        .run(Plain.WORDS.and(rustReducer("by-length")))
        .assertSameAs(java)
        .assertRoutes(SORT, MERGE, GROUP, WRITE);
  }

  @Test
  void aPartitionOutOfRangeFails() throws Exception {
    Scenario given = given("ab").with(reducers(2));
    given.run(rust("by-length")).assertFailed("by-length", "picked reducer 2 of 2");
    given
        .run(Plain.WORDS.and(rustReducer("by-length")))
        .assertFailed("by-length", "picked reducer 2 of 2");
  }

  @Test
  void aUsersOwnWritableIsReadAndWrittenByRust() throws Exception {
    Step java =
        Plain.<Text, Point>mapper(
                (name, point, out) -> out.write(new Point(point.y, point.x), new LongWritable(1)))
            .and(Plain.types(Point.class, LongWritable.class))
            .and(Plain.SUM);
    points().with(reducers(3)).compare(java, rust("mirror")).assertRoutes(SORT, MERGE);
  }

  @Test
  void bytesLeftOverAreAnErrorOnEitherSide() throws Exception {
    points()
        .run(rust("mirror-reading-less"))
        .assertFailed("4 bytes", "left over", Point.class.getName());
    points()
        .run(rust("mirror-writing-more"))
        .assertFailed("4 bytes", "left over", Point.class.getName());
    points()
        .run(Step.rustMapper("long-points"))
        .assertFailed("4 bytes", "left over", Point.class.getName());
  }

  private Scenario points() throws IOException {
    Random random = new Random(3);
    return given()
        .records(
            "points",
            Text.class,
            Point.class,
            file -> {
              for (int count = 0; count < 1000; count++) {
                file.append(
                    new Text("ignored"), new Point(random.nextInt(-9, 9), random.nextInt(-9, 9)));
              }
            });
  }

  /** Lines of a name and a number. Names are prefixes of each other, and some hold NULs. */
  private Scenario entries() throws IOException {
    String[] pieces = {"", "", "a", "\0", "é", "a long piece"};
    Random random = new Random(4);
    StringBuilder lines = new StringBuilder();
    for (int count = 0; count < 30_000; count++) {
      random.ints(3, 0, pieces.length).forEach(piece -> lines.append(pieces[piece]));
      lines.append(' ').append(KeyClass.LONG.values.apply(random)).append('\n');
    }
    return given(lines.toString(), "a 1");
  }

  /** The composite key that Java needs where Rust has a tuple. It is hashed by its name. */
  static final class Entry implements WritableComparable<Entry> {
    final Text name = new Text();
    long number;

    Entry() {}

    Entry(Text line) {
      String text = line.toString();
      name.set(text.substring(0, text.lastIndexOf(' ')));
      number = Long.parseLong(text.substring(text.lastIndexOf(' ') + 1));
    }

    @Override
    public void write(DataOutput out) throws IOException {
      name.write(out);
      out.writeLong(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      name.readFields(in);
      number = in.readLong();
    }

    @Override
    public int compareTo(Entry other) {
      return name.equals(other.name)
          ? Long.compare(number, other.number)
          : name.compareTo(other.name);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Entry entry && compareTo(entry) == 0;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return name + " " + number;
    }
  }

  static final class ByName extends WritableComparator {
    ByName() {
      super(Entry.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop declares the parameters so.
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Entry) a).name.compareTo(((Entry) b).name);
    }
  }

  static final class ByLength extends Partitioner<Text, LongWritable> {
    @Override
    public int getPartition(Text word, LongWritable count, int reducers) {
      return word.getLength() % 3;
    }
  }
}
