package org.jni.internal.write;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.BlockSink;
import org.jni.internal.bridge.Types;

/** Further output files of a task, named as {@code MultipleOutputs} names them. */
@InterfaceAudience.Private
public final class NamedOutputs implements Closeable {
  private final TaskAttemptContext task;
  private final List<File> files = new ArrayList<>();

  public NamedOutputs(TaskAttemptContext task) {
    this.task = task;
  }

  /** Opens an output in the job's format, or in the one that MultipleOutputs has for the name. */
  public BlockSink open(String name, Types types) throws IOException, InterruptedException {
    if (!name.matches("[A-Za-z0-9]+") || name.equals("part")) {
      throw new IllegalArgumentException(
          "A named output has only letters and digits, and is not 'part': " + name);
    }
    Configuration conf = new JobConf(task.getConfiguration());
    String format = conf.get("mapreduce.multipleoutputs.namedOutput." + name + ".format");
    if (format != null) {
      conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, format);
    }
    conf.set("mapreduce.output.basename", name);
    conf.set(MRJobConfig.OUTPUT_KEY_CLASS, types.key);
    conf.set(MRJobConfig.OUTPUT_VALUE_CLASS, types.value);
    TypedSequenceFiles.use(conf, types);
    File file =
        new File(new TaskAttemptContextImpl(conf, task.getTaskAttemptID(), new ReportingTo(task)));
    files.add(file);
    return new RecordOutput(types, task, file.writer::write);
  }

  /** Closes all of them, whichever fail. */
  @Override
  public void close() throws IOException {
    IOException failure = null;
    for (File file : files) {
      try {
        file.writer.close(file.context);
      } catch (IOException | InterruptedException | RuntimeException e) {
        if (failure == null) {
          failure = new IOException("A named output failed to close: " + e, e);
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private static final class File {
    final TaskAttemptContext context;
    final RecordWriter<Object, Object> writer;

    @SuppressWarnings("unchecked") // A format learns its types from the settings.
    File(TaskAttemptContext context) throws IOException, InterruptedException {
      this.context = context;
      try {
        OutputFormat<?, ?> format =
            ReflectionUtils.newInstance(context.getOutputFormatClass(), context.getConfiguration());
        writer = (RecordWriter<Object, Object>) format.getRecordWriter(context);
      } catch (ClassNotFoundException e) {
        throw new IOException(e);
      }
    }
  }
}
