package org.jni.read;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.DelegatingInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.jni.io.Packer;
import org.jni.io.Types;

/** The general read route: the records of any RecordReader, with notices between them. */
public final class MapInput extends FrameStream {
  private static final int RECORD = 0;

  /** Shows Rust how a text file starts, so that it can refuse UTF-16. */
  private static final int FIRST_LINE = 1;

  private static final int NEXT_FILE = 2;

  private final MapContext<?, ?, ?, ?> context;
  private final String job;
  private final Types types;
  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final boolean keysAreOffsets;
  private final boolean spansFiles;
  private boolean keyStartsFile;
  private String file;

  public MapInput(MapContext<?, ?, ?, ?> context, Class<?> format, String job, Types types) {
    this.context = context;
    this.job = job;
    this.types = types;
    Configuration conf = context.getConfiguration();
    keyClass = Types.load(types.key, conf);
    valueClass = Types.load(types.value, conf);
    keysAreOffsets =
        TextInputFormat.class.isAssignableFrom(format)
            || NLineInputFormat.class.isAssignableFrom(format)
            || CombineTextInputFormat.class.isAssignableFrom(format)
            || DelegatingInputFormat.class.isAssignableFrom(format);
    keyStartsFile =
        KeyValueTextInputFormat.class.isAssignableFrom(format)
            && context.getInputSplit() instanceof FileSplit
            && ((FileSplit) context.getInputSplit()).getStart() == 0;
    spansFiles = context.getInputSplit() instanceof CombineFileSplit;
  }

  @Override
  boolean packNext(Packer out) throws IOException, InterruptedException {
    if (!context.nextKeyValue()) {
      return false;
    }
    if (spansFiles) {
      String current = context.getConfiguration().getRaw(MRJobConfig.MAP_INPUT_FILE);
      if (current != null && !current.equals(file)) {
        file = current;
        out.putFrame(NEXT_FILE, null, new Text(file));
      }
    }
    Object key = context.getCurrentKey();
    Object value = context.getCurrentValue();
    if (keyStartsFile) {
      keyStartsFile = false;
      showFirstLine(key, out);
    } else if (keysAreOffsets && key instanceof LongWritable && ((LongWritable) key).get() == 0) {
      showFirstLine(value, out);
    }
    out.putFrame(RECORD, checked(key, keyClass), checked(value, valueClass));
    return true;
  }

  private static void showFirstLine(Object line, Packer out) throws IOException {
    if (line instanceof Text) {
      out.putFrame(FIRST_LINE, null, (Text) line);
    }
  }

  /** Returns null for what Rust needs no bytes of. */
  private Writable checked(Object field, Class<?> wanted) {
    if (wanted == Writable.class || field == null && wanted == NullWritable.class) {
      return null;
    }
    if (!wanted.isInstance(field)) {
      throw types.refuse(job, field == null ? null : field.getClass(), "its input");
    }
    return (Writable) field;
  }
}
