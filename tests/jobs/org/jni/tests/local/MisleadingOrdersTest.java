package org.jni.tests.local;

import static java.util.Comparator.comparing;
import static org.jni.tests.local.OwnKeyJob.KEYS;
import static org.jni.tests.local.OwnKeyJob.KEYS_OF_A_MAP;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.jni.RustJob;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparators that lead Rust to a wrong guess, or to none. That may cost time, never a result. */
class MisleadingOrdersTest extends AnyKeyTest {
  /** Late in the last map, where no sample of a first buffer looks. */
  private static final int RARE = KEYS - 123;

  /** A flag, and then a short number or a long one. */
  private static final Field<Long> VARYING =
      new Field<>(
          "varying",
          Long.class,
          MisleadingOrdersTest::writeVarying,
          MisleadingOrdersTest::readVarying,
          Field.LONG.draw());

  @ParameterizedTest
  @MethodSource("consistentOrders")
  void theResultIsHadoops(OwnKeyJob job) throws Exception {
    Scenario given = cramped(OwnKeyJob.input());
    Outcome stock = given.run(job).assertRoutes();
    assertRustSorted(given.run(job.and(RustJob::accelerate)).assertSameAs(stock));
    job.isRaw = true;
    job.combines = true;
    assertRustSorted(given.run(job.and(RustJob::accelerate)).assertSameAs(stock));
  }

  static Stream<Named<OwnKeyJob>> consistentOrders() {
    Random random = new Random(1);
    IntFunction<Integer> small = number -> random.nextInt(3000);
    IntFunction<String> word = number -> Integer.toString(random.nextInt(3000), 36);
    IntFunction<Double> real = number -> random.nextInt(-1500, 1500) / 4.0;
    Comparator<Integer> evensFirst = comparing((Integer n) -> n % 2).thenComparing(n -> n);
    return Stream.of(
        job(
            "one rare key comes first",
            Field.INT,
            comparing(n -> n == 1501 ? -1 : n),
            withRare(1501, number -> small.apply(number) * 2)),
        job(
            "one rare key comes last",
            Field.INT,
            comparing(n -> n == 1501 ? 9999 : n),
            withRare(1501, number -> small.apply(number) * 2)),
        job(
            "case folding, with one capital",
            Field.UTF,
            String.CASE_INSENSITIVE_ORDER,
            withRare("M", word)),
        job(
            "case folding throughout",
            Field.UTF,
            String.CASE_INSENSITIVE_ORDER,
            number -> (random.nextBoolean() ? "k" : "K") + word.apply(number)),
        job(
            "Texts compared as Strings, beyond the BMP",
            new Field<>("Text", String.class, Text::writeString, Text::readString, null),
            String::compareTo,
            withRare(
                "\uD83D\uDE00", number -> (number % 2 == 0 ? "\uFF21" : "") + word.apply(number))),
        job(
            "subtraction that overflows",
            Field.INT,
            (a, b) -> a - b,
            withRare(Integer.MIN_VALUE, number -> Integer.MAX_VALUE - small.apply(number))),
        job(
            "NaN first",
            Field.DOUBLE,
            comparing(x -> x.isNaN() ? Double.NEGATIVE_INFINITY : x),
            withRare(Double.NaN, real)),
        job(
            "zeros that tie",
            Field.DOUBLE,
            MisleadingOrdersTest::byOperators,
            number -> number % 500 == 499 ? -0.0 : real.apply(number)),
        job("a layout that varies", VARYING, Long::compare, number -> VARYING.draw().apply(random)),
        job(
            "a layout that varies once",
            VARYING,
            Long::compare,
            withRare(-1L << 40, number -> (long) small.apply(number))),
        job(
            "maps that are in order only apart",
            Field.INT,
            evensFirst,
            number -> small.apply(number) * 2 + number / KEYS_OF_A_MAP % 2),
        job(
            "spills that are in order only apart",
            Field.INT,
            evensFirst,
            number -> small.apply(number) * 2 + number * 2 / KEYS_OF_A_MAP % 2),
        Named.of(
            "ignored fields",
            new OwnKeyJob(
                List.of(Field.LONG, Field.UTF, Field.INT),
                Field.UTF.at(1),
                number -> List.of(random.nextLong(), word.apply(number), number))));
  }

  /** Hadoop's own order is then a matter of chance, so only the records can be compared. */
  @ParameterizedTest
  @MethodSource("inconsistentOrders")
  void anInconsistentComparatorLosesAndDoublesNothing(OwnKeyJob job) throws Exception {
    Step numbers =
        Plain.<OwnKeyJob.Key, OwnKeyJob.Load>reducer(
            (key, loads, out) -> {
              for (OwnKeyJob.Load load : loads) {
                assertEquals(load.key().values, key.values);
                out.write(null, new IntWritable(load.number));
              }
            });
    Outcome outcome =
        assertRustSorted(cramped(OwnKeyJob.input()).run(job.and(numbers).and(RustJob::accelerate)));
    assertEquals(
        IntStream.range(0, KEYS).boxed().toList(),
        outcome.assertNoSpillLeft().parts.joined().lines().map(Integer::valueOf).sorted().toList());
  }

  static Stream<Named<OwnKeyJob>> inconsistentOrders() {
    Random random = new Random(2);
    return Stream.of(
        job("subtraction of any ints", Field.INT, (a, b) -> a - b, number -> random.nextInt()),
        job(
            "NaN ties with all",
            Field.DOUBLE,
            MisleadingOrdersTest::byOperators,
            number -> number % 1000 == 999 ? Double.NaN : random.nextDouble()),
        job("never a tie", Field.INT, (a, b) -> a < b ? -1 : 1, number -> random.nextInt(3000)),
        job("always greater", Field.INT, (a, b) -> 1, number -> random.nextInt(3000)),
        job("chance", Field.INT, (a, b) -> random.nextInt(3) - 1, number -> random.nextInt(3000)));
  }

  /** The first key is in every sample, and the rare one in none. */
  @ParameterizedTest
  @ValueSource(ints = {0, RARE})
  void whatAComparatorThrowsFailsTheTask(int poisoned) throws Exception {
    Comparator<Integer> throwing =
        (a, b) -> {
          if (a == poisoned || b == poisoned) {
            throw new ArithmeticException("a poisoned key");
          }
          return Integer.compare(a, b);
        };
    Scenario given =
        cramped(OwnKeyJob.input())
            .with(job("throwing", Field.INT, throwing, number -> number).getPayload());
    String thrown = "java.lang.ArithmeticException: a poisoned key";
    given.run(job -> {}).assertFailed(thrown);
    given.run(RustJob::accelerate).assertFailed(thrown);
  }

  @Test
  void aComparatorThatThrowsOnlyInTheReducersMerge() throws Exception {
    Comparator<Integer> withinAMap =
        (a, b) -> {
          if (a / KEYS_OF_A_MAP != b / KEYS_OF_A_MAP) {
            throw new ArithmeticException("keys of two maps");
          }
          return Integer.compare(a, b);
        };
    cramped(OwnKeyJob.input())
        .run(
            job("throwing", Field.INT, withinAMap, number -> number)
                .getPayload()
                .and(RustJob::accelerate))
        .assertFailed("java.lang.ArithmeticException: keys of two maps");
  }

  /** Hadoop never shows a comparator the keys of two reducers. */
  @Test
  void aComparatorThatThrowsOnlyAcrossReducersIsNoFailure() throws Exception {
    Comparator<Integer> withinAReducer =
        (a, b) -> {
          if (a % 2 != b % 2) {
            throw new ArithmeticException("keys of two reducers");
          }
          return Integer.compare(a, b);
        };
    OwnKeyJob job =
        job("throwing", Field.INT, withinAReducer, number -> number * 7919 % 3001).getPayload();
    job.partitioningField = 0;
    compareAccelerated(cramped(OwnKeyJob.input()), job);
  }

  private static <T extends Comparable<T>> Named<OwnKeyJob> job(
      String name, Field<T> field, Comparator<T> order, IntFunction<T> value) {
    Comparator<List<?>> ofKeys = comparing(key -> field.type().cast(key.get(0)), order);
    return Named.of(
        name, new OwnKeyJob(List.of(field), ofKeys, number -> List.of(value.apply(number))));
  }

  private static <T> IntFunction<T> withRare(T rare, IntFunction<T> usual) {
    return number -> number == RARE ? rare : usual.apply(number);
  }

  private static int byOperators(double a, double b) {
    return a < b ? -1 : a > b ? 1 : 0;
  }

  private static void writeVarying(DataOutput out, long value) throws IOException {
    out.writeBoolean(value == (short) value);
    if (value == (short) value) {
      out.writeShort((short) value);
    } else {
      out.writeLong(value);
    }
  }

  private static long readVarying(DataInput in) throws IOException {
    return in.readBoolean() ? in.readShort() : in.readLong();
  }
}
