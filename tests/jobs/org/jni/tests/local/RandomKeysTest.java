package org.jni.tests.local;

import static org.apache.hadoop.mapreduce.TaskCounter.SPILLED_RECORDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Key classes that compare field by field, whose order Rust must find. */
class RandomKeysTest extends AnyKeyTest {
  @ParameterizedTest
  @MethodSource("everyKindOfJob")
  void theOrderOfARandomKeyClassIsFound(OwnKeyJob job) throws Exception {
    Outcome outcome = compareAccelerated(cramped(OwnKeyJob.input()), job);
    assertGuessedRightly(outcome);
    assertTrue(job.combines || outcome.counter(SPILLED_RECORDS) > 3 * OwnKeyJob.KEYS);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("moreJobs")
  void soIsThatOfManyMore(OwnKeyJob job) throws Exception {
    theOrderOfARandomKeyClassIsFound(job);
  }

  @Test
  void eachSettingWorksAlone() throws Exception {
    for (int seed : new int[] {0, 15}) {
      Scenario given = cramped(OwnKeyJob.input()).with(randomJob(seed).getPayload());
      Outcome stock = given.run(job -> {});
      assertGuessedRightly(given.run(Step.COLLECTOR).assertSameAs(stock).assertRoutes(Route.SORT));
      assertGuessedRightly(given.run(Step.SHUFFLE).assertSameAs(stock).assertRoutes(Route.MERGE));
    }
  }

  @Test
  void aRustMapperThatEmitsAUsersWritable() throws Exception {
    Random random = new Random(1);
    Scenario given = cramped().with(Step.reducers(2));
    for (String name : List.of("first", "second")) {
      given.records(
          name,
          Text.class,
          Point.class,
          file -> {
            for (int count = 0; count < 50_000; count++) {
              file.append(
                  new Text(), new Point(random.nextInt(-150, 150), random.nextInt(-150, 150)));
            }
          });
    }
    Outcome stock =
        given.run(
            Plain.<Text, Point>mapper(
                    (name, point, out) ->
                        out.write(new Point(point.y, point.x), new LongWritable(1)))
                .and(Plain.types(Point.class, LongWritable.class))
                .and(Plain.SUM));
    for (Step ours :
        List.of(Step.rust("mirror"), Step.rustMapper("mirror").and(Plain.SUM).and(Step.SHUFFLE))) {
      assertGuessedRightly(assertRustSorted(given.run(ours).assertSameAs(stock)));
    }
  }

  static Stream<Named<OwnKeyJob>> everyKindOfJob() {
    return IntStream.range(0, 16).mapToObj(RandomKeysTest::randomJob);
  }

  static Stream<Named<OwnKeyJob>> moreJobs() {
    return IntStream.range(16, 80).mapToObj(RandomKeysTest::randomJob);
  }

  /** The seed's last four bits pick the kind of job. */
  private static Named<OwnKeyJob> randomJob(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    List<Field<?>> fields = new ArrayList<>();
    random
        .ints(random.nextInt(1, 6), 0, Field.ALL.size())
        .forEach(at -> fields.add(Field.ALL.get(at)));
    List<Integer> sequence = new ArrayList<>(IntStream.range(0, fields.size()).boxed().toList());
    Collections.shuffle(sequence, random);

    String name = "seed " + seed + ": " + fields + " by";
    List<Comparator<List<?>>> orders = new ArrayList<>();
    for (int place : sequence) {
      boolean descends = random.nextBoolean();
      Comparator<List<?>> ascending = fields.get(place).at(place);
      orders.add(descends ? ascending.reversed() : ascending);
      name += " " + place + (descends ? " down" : " up");
    }

    // Few values in the fields that decide first, or the later ones would never get a say.
    List<List<?>> choices = new ArrayList<>();
    for (int place = 0; place < fields.size(); place++) {
      Field<?> field = fields.get(place);
      int count = sequence.indexOf(place) == fields.size() - 1 ? 1000 : random.nextInt(3, 12);
      choices.add(Stream.generate(() -> field.draw().apply(random)).limit(count).toList());
    }
    OwnKeyJob job =
        new OwnKeyJob(
            fields,
            orders.stream().reduce(Comparator::thenComparing).orElseThrow(),
            number ->
                choices.stream().map(values -> values.get(random.nextInt(values.size()))).toList());
    job.partitioningField = sequence.get(0);
    job.isRaw = (seed & 1) != 0;
    job.isOldApi = (seed & 2) != 0;
    job.combines = (seed & 4) != 0;
    job.grouping = (seed & 8) != 0 ? orders.get(0) : null;
    return Named.of(name, job);
  }
}
