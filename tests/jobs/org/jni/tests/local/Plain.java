package org.jni.tests.local;

import java.io.IOException;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Jobs in plain Java. Local mode's tasks share the test's JVM, so their steps can be lambdas. */
final class Plain {
  interface MapStep<K, V> {
    void map(K key, V value, Mapper<K, V, Object, Object>.Context out)
        throws IOException, InterruptedException;
  }

  interface ReduceStep<K, V> {
    void reduce(K key, Iterable<V> values, Reducer<K, V, Object, Object>.Context out)
        throws IOException, InterruptedException;
  }

  private static final Map<String, Object> STEPS = new ConcurrentHashMap<>();
  private static final String STARS = "*".repeat(27);

  static final Step WORDS = lines(Text.class, LongWritable.class, Plain::emitWords);
  static final Step SUM = job -> job.setReducerClass(LongSumReducer.class);
  static final Step SUM_COMBINER = job -> job.setCombinerClass(LongSumReducer.class);
  static final Step WORD_COUNT = WORDS.and(SUM);
  static final Step BANNER =
      lines(
          Text.class,
          Text.class,
          (offset, line, out) -> out.write(line, new Text(STARS + "This is JNITest!!" + STARS)));

  /** Hadoop's identity mapper, and no reducer. */
  static final Step COPY = Step.reducers(0);

  private Plain() {}

  static void emitWords(
      LongWritable offset, Text line, Mapper<LongWritable, Text, Object, Object>.Context out)
      throws IOException, InterruptedException {
    for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
      out.write(new Text(words.nextToken()), new LongWritable(1));
    }
  }

  /** The classes of the mapper's output, and of the job's unless a reducer has others. */
  static Step types(Class<?> key, Class<?> value) {
    return job -> {
      job.setMapOutputKeyClass(key);
      job.setMapOutputValueClass(value);
      job.setOutputKeyClass(key);
      job.setOutputValueClass(value);
    };
  }

  static Step lines(Class<?> key, Class<?> value, MapStep<LongWritable, Text> step) {
    return mapper(step).and(types(key, value));
  }

  static <K, V> Step mapper(MapStep<K, V> step) {
    return job -> {
      keep(job, "test.mapper", step);
      job.setMapperClass(StepMapper.class);
    };
  }

  static <K, V> Step reducer(ReduceStep<K, V> step) {
    return job -> {
      keep(job, "test.reducer", step);
      job.setReducerClass(StepReducer.class);
    };
  }

  static long sum(Iterable<LongWritable> numbers) {
    long sum = 0;
    for (LongWritable number : numbers) {
      sum += number.get();
    }
    return sum;
  }

  private static void keep(Job job, String setting, Object step) {
    String id = UUID.randomUUID().toString();
    STEPS.put(id, step);
    job.getConfiguration().set(setting, id);
  }

  @SuppressWarnings("unchecked") // A wrong type fails in the step itself.
  private static <T> T find(JobContext context, String setting) {
    return (T) STEPS.get(context.getConfiguration().get(setting));
  }

  private static final class StepMapper<K, V> extends Mapper<K, V, Object, Object> {
    private MapStep<K, V> step;

    @Override
    protected void setup(Context context) {
      step = find(context, "test.mapper");
    }

    @Override
    protected void map(K key, V value, Context context) throws IOException, InterruptedException {
      step.map(key, value, context);
    }
  }

  private static final class StepReducer<K, V> extends Reducer<K, V, Object, Object> {
    private ReduceStep<K, V> step;

    @Override
    protected void setup(Context context) {
      step = find(context, "test.reducer");
    }

    @Override
    protected void reduce(K key, Iterable<V> values, Context context)
        throws IOException, InterruptedException {
      step.reduce(key, values, context);
    }
  }
}
