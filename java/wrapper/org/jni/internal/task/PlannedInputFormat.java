package org.jni.internal.task;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jni.internal.read.BlockReader;
import org.jni.internal.read.Inputs;
import org.jni.internal.read.SplitInfo;
import org.jni.internal.read.StrictCodecs;

/**
 * Stands in front of a Rust job's input format. It gives a mapper the reader that its plan needs,
 * so that a split is opened once, and it names the file that a reader cannot open.
 */
@InterfaceAudience.Private
public final class PlannedInputFormat extends Inputs.Front {
  public static void standIn(Configuration conf) {
    if (!isInUse(conf)) {
      Fronts.move(conf, MRJobConfig.INPUT_FORMAT_CLASS_ATTR, Inputs.OWN_FORMAT);
      conf.set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, PlannedInputFormat.class.getName());
    }
  }

  public static void stepAside(Configuration conf) {
    if (isInUse(conf)) {
      Fronts.move(conf, Inputs.OWN_FORMAT, MRJobConfig.INPUT_FORMAT_CLASS_ATTR);
    }
  }

  static boolean isInUse(Configuration conf) {
    return PlannedInputFormat.class.getName().equals(conf.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR));
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    if (Fronts.hasRustMapper(conf)) {
      StrictCodecs.use(conf);
    }
    SplitInfo info = new SplitInfo(split, conf);
    try {
      return new Naming(
          TaskPlan.readsLines(conf, info)
              ? new BlockReader()
              : Inputs.instantiate(Inputs.formatOf(split, conf), conf)
                  .createRecordReader(split, context),
          info);
    } catch (IOException e) {
      throw info.unreadable(e);
    }
  }

  private static final class Naming extends RecordReader<Object, Object> {
    private final RecordReader<Object, Object> reader;
    private final SplitInfo info;

    Naming(RecordReader<Object, Object> reader, SplitInfo info) {
      this.reader = reader;
      this.info = info;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context)
        throws IOException, InterruptedException {
      try {
        reader.initialize(split, context);
      } catch (IOException | RuntimeException e) {
        throw info.unreadable(e);
      }
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      return reader.nextKeyValue();
    }

    @Override
    public Object getCurrentKey() throws IOException, InterruptedException {
      return reader.getCurrentKey();
    }

    @Override
    public Object getCurrentValue() throws IOException, InterruptedException {
      return reader.getCurrentValue();
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return reader.getProgress();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
