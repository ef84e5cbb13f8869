package org.jni.read;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.StringUtils;

/**
 * Several named inputs. Unlike those of {@code MultipleInputs}, its splits are FileSplits, so a
 * mapper keeps its file name and the direct read route.
 */
public final class InputsFormat extends InputFormat<Object, Object> {
  private static final String COUNT = "rust.inputs";

  /** The input format that the job had before this one took its place. */
  private static final String DEFAULT_FORMAT = "rust.inputs.format";

  /** A null {@code format} stands for the job's. */
  public static void add(Job job, String name, Path path, Class<?> format) throws IOException {
    Configuration conf = job.getConfiguration();
    int index = conf.getInt(COUNT, 0);
    String earlier = conf.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR);
    if (earlier != null && jobFormat(conf) != InputsFormat.class) {
      conf.set(DEFAULT_FORMAT, earlier);
    }
    conf.setInt(COUNT, index + 1);
    conf.set(key(index, "name"), name);
    conf.set(key(index, "path"), path.getFileSystem(conf).makeQualified(path).toString());
    if (format != null) {
      conf.set(key(index, "format"), format.getName());
    }
    job.setInputFormatClass(InputsFormat.class);
  }

  /** The name that a setting has now, since the job's input format moves once inputs are added. */
  public static String currentName(String setting, Configuration conf) {
    boolean hasMoved =
        setting.equals(MRJobConfig.INPUT_FORMAT_CLASS_ATTR)
            && jobFormat(conf) == InputsFormat.class;
    return hasMoved ? DEFAULT_FORMAT : setting;
  }

  /** The name and format of each input. A plain job has one, whose name is empty. */
  public static List<Map.Entry<String, Class<?>>> formats(Configuration conf) {
    List<Map.Entry<String, Class<?>>> formats = new ArrayList<>();
    if (jobFormat(conf) != InputsFormat.class) {
      formats.add(new SimpleEntry<>("", jobFormat(conf)));
      return formats;
    }
    Class<?> standard = conf.getClass(DEFAULT_FORMAT, TextInputFormat.class);
    for (int index = 0; index < conf.getInt(COUNT, 0); index++) {
      Class<?> format = conf.getClass(key(index, "format"), standard);
      formats.add(new SimpleEntry<>(conf.get(key(index, "name")), format));
    }
    return formats;
  }

  public static String inputName(InputSplit split) {
    return split instanceof Split ? ((Split) split).name : "";
  }

  /** The format that reads a split. */
  public static Class<?> formatOf(InputSplit split, Configuration conf) {
    return split instanceof Split
        ? formats(conf).get(((Split) split).index).getValue()
        : jobFormat(conf);
  }

  private static Class<?> jobFormat(Configuration conf) {
    return conf.getClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class);
  }

  private static String key(int index, String part) {
    return COUNT + "." + index + "." + part;
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    List<InputSplit> splits = new ArrayList<>();
    int index = 0;
    for (Map.Entry<String, Class<?>> input : formats(conf)) {
      // The formats get the job's own settings, so that what they note there reaches the tasks.
      conf.set(FileInputFormat.INPUT_DIR, StringUtils.escapeString(conf.get(key(index, "path"))));
      for (InputSplit split : instantiate(input.getValue(), conf).getSplits(context)) {
        if (split.getClass() != FileSplit.class) {
          throw new IOException(
              input.getValue().getName() + " makes no plain FileSplits, which a named input needs");
        }
        splits.add(new Split((FileSplit) split, index, input.getKey()));
      }
      index++;
    }
    return splits;
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    return instantiate(formatOf(split, conf), conf).createRecordReader(split, context);
  }

  @SuppressWarnings("unchecked") // The mapper checks each record's classes.
  private static InputFormat<Object, Object> instantiate(Class<?> format, Configuration conf) {
    return (InputFormat<Object, Object>) ReflectionUtils.newInstance(format, conf);
  }

  /** A part of a file, and the input that it belongs to. */
  private static final class Split extends FileSplit {
    private int index;
    private String name;

    Split() {}

    Split(FileSplit part, int index, String name) throws IOException {
      super(part.getPath(), part.getStart(), part.getLength(), part.getLocations());
      this.index = index;
      this.name = name;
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
