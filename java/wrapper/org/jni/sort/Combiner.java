package org.jni.sort;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Runs a job's Java combiner. One of the new API gets Hadoop's own context, less the locks that it
 * takes for each byte and each count, which are most of its time.
 */
final class Combiner {
  private final JobConf job;
  private final TaskAttemptID task;
  private final Task.TaskReporter reporter;
  private final Task.CombinerRunner<Object, Object> hadoopsRunner;
  private final Task.CombineOutputCollector<Object, Object> output;

  /** Null unless the combiner is of the new API. */
  private final JobConf readingInPlace;

  Combiner(JobConf job, TaskAttemptID task, Task.TaskReporter reporter)
      throws ClassNotFoundException {
    this.job = job;
    this.task = task;
    this.reporter = reporter;
    hadoopsRunner =
        Task.CombinerRunner.create(
            job, task, reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS), reporter, null);
    output =
        new Task.CombineOutputCollector<>(
            reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS), reporter, job);
    readingInPlace =
        exists() && job.getCombinerClass() == null ? InPlaceSerialization.addedTo(job) : null;
  }

  boolean exists() {
    return hadoopsRunner != null;
  }

  @SuppressWarnings("unchecked") // The writer checks each record's classes.
  void combine(RawKeyValueIterator records, IFile.Writer<Object, Object> writer)
      throws IOException, InterruptedException, ClassNotFoundException {
    output.setWriter(writer);
    if (readingInPlace == null) {
      hadoopsRunner.combine(records, output);
      return;
    }
    Class<?> type = readingInPlace.getClass(MRJobConfig.COMBINE_CLASS_ATTR, null);
    Reducer<Object, Object, Object, Object> combiner =
        (Reducer<Object, Object, Object, Object>) ReflectionUtils.newInstance(type, job);
    Tally input = new Tally();
    Context context = new Context(records, input);
    combiner.run(new WrappedReducer<Object, Object, Object, Object>().getReducerContext(context));
    reporter.incrCounter(TaskCounter.COMBINE_INPUT_RECORDS, input.count);
  }

  private final class Context extends ReduceContextImpl<Object, Object, Object, Object> {
    @SuppressWarnings("unchecked") // These classes and this comparator are the job's own.
    Context(RawKeyValueIterator records, Counter input) throws IOException, InterruptedException {
      super(
          readingInPlace,
          task,
          records,
          null,
          input,
          new Writer(output),
          null,
          Combiner.this.reporter,
          (RawComparator<Object>) job.getCombinerKeyGroupingComparator(),
          (Class<Object>) job.getMapOutputKeyClass(),
          (Class<Object>) job.getMapOutputValueClass());
    }

    /** The settings that the mapper has too. */
    @Override
    public Configuration getConfiguration() {
      return job;
    }
  }

  private static final class Writer extends RecordWriter<Object, Object> {
    private final Task.CombineOutputCollector<Object, Object> output;

    Writer(Task.CombineOutputCollector<Object, Object> output) {
      this.output = output;
    }

    @Override
    public void write(Object key, Object value) throws IOException {
      output.collect(key, value);
    }

    @Override
    public void close(TaskAttemptContext context) {}
  }

  private static final class Tally extends GenericCounter {
    long count;

    @Override
    public void increment(long amount) {
      count += amount;
    }
  }
}
