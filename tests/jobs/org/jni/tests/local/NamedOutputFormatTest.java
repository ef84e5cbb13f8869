package org.jni.tests.local;

import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A named output's format is treated as MultipleOutputs treats it. */
class NamedOutputFormatTest extends LocalTest {
  private static final List<String> NAMES = List.of("first", "second");
  private static final Set<String> CLOSED = ConcurrentHashMap.newKeySet();
  private static final Step JAVA = reducers(0).and(job -> job.setMapperClass(TwoCopies.class));
  private static final Step RUST = rust("two-copies");

  private static volatile Job running;

  private Scenario given;

  @BeforeEach
  void addOutputs() throws Exception {
    CLOSED.clear();
    given = given("a\nb\nc\n");
    given.with(job -> running = job);
    for (String name : NAMES) {
      given.with(
          job ->
              MultipleOutputs.addNamedOutput(
                  job, name, Watched.class, LongWritable.class, Text.class));
    }
  }

  @Test
  void itsCountersAreKept() throws Exception {
    Outcome outcome = given.compare(JAVA, RUST);
    assertEquals(1, outcome.tasks(READ));
    assertEquals(6, outcome.counter("Test", "WRITTEN"));
  }

  @Test
  void itsProgressIsReported() throws Exception {
    given.set("test.awaits.reports", true).set(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 5);
    assertEquals(1, given.compare(JAVA, RUST).tasks(READ));
  }

  @ParameterizedTest
  @ValueSource(strings = {"first", "second"})
  void oneThatFailsToCloseFailsTheTaskAndTheOtherIsClosed(String name) throws Exception {
    given.set("test.fails.to.close", name).run(RUST).assertFailed("cannot close " + name);
    assertEquals(Set.copyOf(NAMES), CLOSED);
  }

  static final class TwoCopies extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<LongWritable, Text> outputs = new MultipleOutputs<>(context);
      while (context.nextKeyValue()) {
        for (String name : NAMES) {
          outputs.write(name, context.getCurrentKey(), context.getCurrentValue());
        }
      }
      outputs.close();
    }
  }

  static final class Watched<K, V> extends TextOutputFormat<K, V> {
    @Override
    public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task)
        throws IOException, InterruptedException {
      RecordWriter<K, V> lines = super.getRecordWriter(task);
      String name = getOutputName(task);
      return new RecordWriter<>() {
        @Override
        public void write(K key, V value) throws IOException, InterruptedException {
          lines.write(key, value);
          task.getCounter("Test", "WRITTEN").increment(1);
          if (task.getConfiguration().getBoolean("test.awaits.reports", false)) {
            awaitReport(task);
          }
        }

        @Override
        public void close(TaskAttemptContext context) throws IOException, InterruptedException {
          lines.close(context);
          CLOSED.add(name);
          if (name.equals(task.getConfiguration().get("test.fails.to.close"))) {
            throw new IOException("cannot close " + name);
          }
        }
      };
    }

    /** A task sends its counters to the job only after it has made progress. */
    private static void awaitReport(TaskAttemptContext task) throws IOException {
      long written = task.getCounter("Test", "WRITTEN").getValue();
      assertTrue(written > 0, "The count was lost");
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
      do {
        assertTrue(System.nanoTime() < deadline, "No report came");
        task.progress();
        LockSupport.parkNanos(1_000_000);
      } while (running.getCounters().findCounter("Test", "WRITTEN").getValue() < written);
    }
  }
}
