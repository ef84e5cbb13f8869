package org.jni.internal.read;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.StringUtils;

/**
 * A job's inputs and their formats. A job has one input with no name, or several named ones. Unlike
 * those of {@code MultipleInputs}, their splits are FileSplits, which keeps the direct read route.
 */
@InterfaceAudience.Private
public final class Inputs {
  /** The job's own input format, while ours stands in front of it. */
  public static final String OWN_FORMAT = "rust.inputs.format";

  private static final String COUNT = "rust.inputs";

  private Inputs() {}

  /** Adds files to a named input. A null {@code format} stands for the job's. */
  public static void add(Configuration conf, String name, Path path, Class<?> format)
      throws IOException {
    int index = conf.getInt(COUNT, 0);
    conf.setInt(COUNT, index + 1);
    conf.set(key(index, "name"), name);
    conf.set(key(index, "path"), path.getFileSystem(conf).makeQualified(path).toString());
    conf.unset(key(index, "format"));
    if (format != null) {
      conf.set(key(index, "format"), format.getName());
    }
  }

  /** The paths of all inputs. */
  public static List<Path> paths(Configuration conf) {
    List<Path> paths = new ArrayList<>();
    for (int index = 0; index < conf.getInt(COUNT, 0); index++) {
      paths.add(new Path(conf.get(key(index, "path"))));
    }
    for (String path : StringUtils.split(conf.get(FileInputFormat.INPUT_DIR, ""))) {
      if (!areNamed(conf) && !path.isEmpty()) {
        paths.add(new Path(StringUtils.unEscapeString(path)));
      }
    }
    return paths;
  }

  public static boolean areNamed(Configuration conf) {
    return conf.getInt(COUNT, 0) > 0;
  }

  public static void clear(Configuration conf) {
    conf.unset(COUNT);
  }

  /** The name and format of each input. */
  public static List<Map.Entry<String, Class<?>>> formats(Configuration conf) {
    List<Map.Entry<String, Class<?>>> formats = new ArrayList<>();
    for (int index = 0; index < conf.getInt(COUNT, 0); index++) {
      Class<?> format = conf.getClass(key(index, "format"), jobFormat(conf));
      formats.add(new SimpleEntry<>(conf.get(key(index, "name")), format));
    }
    return formats.isEmpty()
        ? Collections.singletonList(new SimpleEntry<>("", jobFormat(conf)))
        : formats;
  }

  static String nameOf(InputSplit split) {
    return split instanceof Split ? ((Split) split).name : "";
  }

  /** The format that reads a split. */
  public static Class<?> formatOf(InputSplit split, Configuration conf) {
    return split instanceof Split
        ? formats(conf).get(((Split) split).index).getValue()
        : jobFormat(conf);
  }

  private static Class<?> jobFormat(Configuration conf) {
    Class<?> format = conf.getClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class);
    return Front.class.isAssignableFrom(format)
        ? conf.getClass(OWN_FORMAT, TextInputFormat.class)
        : format;
  }

  private static String key(int index, String part) {
    return COUNT + "." + index + "." + part;
  }

  @SuppressWarnings("unchecked") // The mapper checks each record's classes.
  public static InputFormat<Object, Object> instantiate(Class<?> format, Configuration conf) {
    return (InputFormat<Object, Object>) ReflectionUtils.newInstance(format, conf);
  }

  /** A format that stands in front of the job's own, and has the splits of all inputs. */
  public abstract static class Front extends InputFormat<Object, Object> {
    @Override
    public List<InputSplit> getSplits(JobContext context) throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      if (!areNamed(conf)) {
        return instantiate(jobFormat(conf), conf).getSplits(context);
      }
      List<InputSplit> splits = new ArrayList<>();
      int index = 0;
      for (Map.Entry<String, Class<?>> input : formats(conf)) {
        // The formats get the job's own settings, so that what they note there reaches the tasks.
        conf.set(FileInputFormat.INPUT_DIR, StringUtils.escapeString(conf.get(key(index, "path"))));
        for (InputSplit split : instantiate(input.getValue(), conf).getSplits(context)) {
          if (split.getClass() != FileSplit.class) {
            throw new IOException(
                input.getValue().getName()
                    + " makes no plain FileSplits, which a named input needs");
          }
          splits.add(new Split((FileSplit) split, index, input.getKey()));
        }
        index++;
      }
      return splits;
    }
  }

  /** A part of a file, and the input that it belongs to. */
  static final class Split extends FileSplit {
    private int index;
    private String name;

    Split() {}

    Split(FileSplit part, int index, String name) throws IOException {
      super(part.getPath(), part.getStart(), part.getLength(), part.getLocations());
      this.index = index;
      this.name = name;
    }

    /** A plain split belongs to a job's only input. */
    static Split of(FileSplit part) throws IOException {
      return part instanceof Split ? (Split) part : new Split(part, 0, "");
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      out.writeInt(index);
      Text.writeString(out, name);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      index = in.readInt();
      name = Text.readString(in);
    }
  }
}
