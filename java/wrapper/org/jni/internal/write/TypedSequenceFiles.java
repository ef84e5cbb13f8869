package org.jni.internal.write;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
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
    Configuration conf = context.getConfiguration();
    SequenceFile.Writer.Option compression =
        getCompressOutput(context)
            ? SequenceFile.Writer.compression(
                getOutputCompressionType(context),
                ReflectionUtils.newInstance(
                    getOutputCompressorClass(context, DefaultCodec.class), conf))
            : SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE);
    return SequenceFile.createWriter(
        conf,
        SequenceFile.Writer.file(getDefaultWorkFile(context, "")),
        SequenceFile.Writer.keyClass(keyClass),
        SequenceFile.Writer.valueClass(valueClass),
        SequenceFile.Writer.progressable(context),
        SequenceFile.Writer.metadata(metadata(conf)),
        compression);
  }
}
