package org.jni.internal.write;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.bridge.Types;

/** Writes SequenceFiles whose metadata records the layouts of their tuples and structs. */
@InterfaceAudience.Private
public final class TypedSequenceFiles extends SequenceFileOutputFormat<Object, Object> {
  private static final String[] FORMAT_SETTINGS = {
    MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, LazyOutputFormat.OUTPUT_FORMAT
  };

  /** Takes the place of Hadoop's own format where {@code types} have a layout, and only there. */
  public static void use(Configuration conf, Types types) {
    String plain = SequenceFileOutputFormat.class.getName();
    String typed = TypedSequenceFiles.class.getName();
    boolean hasLayout = types != null && types.hasLayout();
    for (String setting : FORMAT_SETTINGS) {
      if ((hasLayout ? plain : typed).equals(conf.getTrimmed(setting))) {
        String[] sources = conf.getPropertySources(setting);
        conf.set(setting, hasLayout ? typed : plain, sources == null ? null : sources[0]);
      }
    }
    record(conf, Types.KEY_LAYOUT, hasLayout ? types.keyLayout : null);
    record(conf, Types.VALUE_LAYOUT, hasLayout ? types.valueLayout : null);
  }

  private static void record(Configuration conf, String name, String layout) {
    conf.unset(name);
    if (layout != null) {
      conf.set(name, layout);
    }
  }

  /** The layouts that {@link #use} was given. */
  public static SequenceFile.Metadata metadata(Configuration conf) {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    for (String name : new String[] {Types.KEY_LAYOUT, Types.VALUE_LAYOUT}) {
      if (conf.getRaw(name) != null) {
        metadata.set(new Text(name), new Text(conf.getRaw(name)));
      }
    }
    return metadata;
  }

  @Override
  protected SequenceFile.Writer getSequenceWriter(
      TaskAttemptContext context, Class<?> keyClass, Class<?> valueClass) throws IOException {
    Path file = getDefaultWorkFile(context, "");
    return create(context.getConfiguration(), file, keyClass, valueClass, context);
  }

  /** Starts a file as Hadoop's own format would, but for its metadata. */
  public static SequenceFile.Writer create(
      Configuration conf, Path file, Class<?> keyClass, Class<?> valueClass, Progressable progress)
      throws IOException {
    JobContext job = new JobContextImpl(conf, null);
    SequenceFile.Writer.Option compression =
        getCompressOutput(job)
            ? SequenceFile.Writer.compression(
                getOutputCompressionType(job),
                ReflectionUtils.newInstance(
                    getOutputCompressorClass(job, DefaultCodec.class), conf))
            : SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE);
    return SequenceFile.createWriter(
        conf,
        SequenceFile.Writer.file(file),
        SequenceFile.Writer.keyClass(keyClass),
        SequenceFile.Writer.valueClass(valueClass),
        SequenceFile.Writer.progressable(progress),
        SequenceFile.Writer.metadata(metadata(conf)),
        compression);
  }
}
