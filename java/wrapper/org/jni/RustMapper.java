package org.jni;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jni.io.BlockSink;
import org.jni.io.Types;
import org.jni.read.InputsFormat;
import org.jni.read.MapInput;
import org.jni.read.TextBlocks;
import org.jni.task.Host;
import org.jni.task.MemoryBudget;
import org.jni.task.Routes;
import org.jni.write.RecordOutput;
import org.jni.write.TaskOutput;

/**
 * Runs the mapper of the Rust job that the setting {@value #JOB} names. {@link RustJob} sets it up;
 * for {@code ChainMapper} and the like, set {@value #JOB} yourself.
 */
public final class RustMapper<K1, V1, K2, V2> extends Mapper<K1, V1, K2, V2> {
  /** The setting that names the Rust job. */
  public static final String JOB = "rust.mapper";

  /** Hadoop calls this. */
  public RustMapper() {}

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    JobConf conf = Routes.jobConf(context.getConfiguration());
    JobInfo job = JobCheck.job(conf, JOB);
    // Inside a chained or multithreaded mapper, the context leads somewhere else.
    boolean isTasksOwn =
        context.getTaskAttemptID().getTaskType() == TaskType.MAP
            && JobCheck.isClass(context::getMapperClass, RustMapper.class);
    if (isTasksOwn) {
      JobCheck.checkMapper(conf, job);
    }
    boolean shuffles = context.getNumReduceTasks() > 0;
    boolean usesOwnPartitioner = RustPartitioner.isThatOf(job, conf);
    // A Java partitioner may read each value, so it must see each record.
    boolean rustPartitions =
        isTasksOwn
            && shuffles
            && (context.getNumReduceTasks() == 1
                || usesOwnPartitioner
                || RustPartitioner.isHashing(conf));
    RustCollector<?, ?> collector =
        rustPartitions ? RustCollector.OF_TASK.take(context.getTaskAttemptID()) : null;

    InputSplit split = context.getInputSplit();
    String inputName = InputsFormat.inputName(split);
    Types inputTypes = job.inputTypes(inputName);
    String file = split instanceof FileSplit ? ((FileSplit) split).getPath().toString() : null;
    TaskOutput output = new TaskOutput(context, job.shuffleTypes, isTasksOwn && !shuffles);
    // Of what Rust sorts, Java sees only a sample, to check that it can read it.
    BlockSink sink =
        collector == null ? output.sink : new RecordOutput(job.shuffleTypes, context, (k, v) -> {});
    Host host = new Host(context);
    boolean hasSucceeded = false;
    try (InputStream input = open(context, isTasksOwn, job, inputTypes)) {
      TextBlocks text = input instanceof TextBlocks ? (TextBlocks) input : null;
      long foldBudget = rustPartitions ? MemoryBudget.bytes(conf, TaskType.MAP) : -1;
      long sorter = collector == null ? 0 : collector.sorter().enter();
      try {
        JNITest.map(
            job.name(),
            inputName,
            host,
            file,
            input,
            text == null ? -1 : text.start(),
            text == null ? -1 : text.end(),
            foldBudget,
            sorter,
            usesOwnPartitioner,
            sink,
            output.separator);
      } finally {
        if (collector != null) {
          collector.sorter().exit();
        }
      }
      hasSucceeded = true;
    } finally {
      if (collector != null && !hasSucceeded) {
        // Hadoop would flush it, and so sort what nobody will read.
        collector.close();
      }
      host.closeOutputs(hasSucceeded);
    }
  }

  private InputStream open(Context context, boolean isTasksOwn, JobInfo job, Types types)
      throws IOException {
    JobConf conf = Routes.jobConf(context.getConfiguration());
    InputSplit split = context.getInputSplit();
    Class<?> format = InputsFormat.formatOf(split, conf);
    if (isTasksOwn && split instanceof FileSplit) {
      FileSplit part = (FileSplit) split;
      CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(part.getPath());
      if (Routes.readsBlocks(conf, format, codec)) {
        Routes.count(context, "BLOCK_READ_TASKS");
        return new TextBlocks(context, codec);
      }
    }
    return new MapInput(context, format, job.name(), types);
  }
}
