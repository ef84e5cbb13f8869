package org.jni.task;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.DeflateCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.QuickSort;
import org.jni.io.Types;

/** Decides, from a task's final settings, where a direct route gives the same result as Hadoop. */
public final class Routes {
  /** The counter group that tells which routes tasks took. */
  public static final String COUNTERS = "Rust";

  /** The key classes that Rust can hash and order. */
  private static final List<Class<?>> KNOWN =
      Arrays.asList(
          Text.class,
          BytesWritable.class,
          IntWritable.class,
          LongWritable.class,
          VIntWritable.class,
          VLongWritable.class,
          FloatWritable.class,
          DoubleWritable.class,
          BooleanWritable.class,
          NullWritable.class);

  /** The codecs whose bytes do not depend on how much is written at a time. */
  private static final List<Class<?>> STREAM_CODECS =
      Arrays.asList(GzipCodec.class, DefaultCodec.class, DeflateCodec.class, BZip2Codec.class);

  private Routes() {}

  public static void count(TaskAttemptContext context, String route) {
    context.getCounter(COUNTERS, route).increment(1);
  }

  /** A task's settings. Only a chained mapper or reducer has ones that are no JobConf. */
  public static JobConf jobConf(Configuration conf) {
    return conf instanceof JobConf ? (JobConf) conf : new JobConf(conf);
  }

  /** Whether Rust finds the same lines as Hadoop's reader. A plain file has a null codec. */
  public static boolean readsBlocks(Configuration conf, Class<?> format, CompressionCodec codec) {
    return format == TextInputFormat.class
        && !(codec instanceof SplittableCompressionCodec)
        && conf.get("textinputformat.record.delimiter") == null
        && conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE
        && conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_OPTION_PREFIX).isEmpty()
        && conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_MANDATORY_PREFIX).isEmpty();
  }

  /** Why Rust cannot sort this job's records, or null if it can. */
  public static String obstacleToSorting(JobConf job) {
    Class<?> key = job.getMapOutputKeyClass();
    if (!KNOWN.contains(key)) {
      return "it does not know the key class " + key.getName();
    }
    if (!isDefaultOrder(key, job.getOutputKeyComparator())) {
      return "it does not know the comparator " + job.getOutputKeyComparator().getClass().getName();
    }
    if (job.getClass(MRJobConfig.MAP_SORT_CLASS, QuickSort.class) != QuickSort.class) {
      return "the job has its own " + MRJobConfig.MAP_SORT_CLASS;
    }
    SerializationFactory serializations = new SerializationFactory(job);
    for (Class<?> type : Arrays.asList(key, job.getMapOutputValueClass())) {
      Object serialization = serializations.getSerialization(type);
      if (serialization == null || serialization.getClass() != WritableSerialization.class) {
        return type.getName() + " is not serialized as a Writable";
      }
    }
    return null;
  }

  /** Whether a group is the keys with equal bytes. */
  public static boolean groupsEqualBytes(JobConf job) {
    Class<?> key = job.getMapOutputKeyClass();
    return KNOWN.contains(key) && isDefaultOrder(key, job.getOutputValueGroupingComparator());
  }

  /** A job can register another comparator for any class, so the instance decides. */
  private static boolean isDefaultOrder(Class<?> key, RawComparator<?> comparator) {
    Class<?> type = comparator.getClass();
    return type == WritableComparator.class
        ? ((WritableComparator) comparator).getKeyClass() == key
        : type.getName().equals(key.getName() + "$Comparator");
  }

  /** The separator if Rust can lay out the task's lines, else null. */
  public static String lineSeparator(JobContext context, Types types) {
    Configuration conf = context.getConfiguration();
    boolean isPlainText =
        conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class)
                == TextOutputFormat.class
            && (!FileOutputFormat.getCompressOutput(context)
                || STREAM_CODECS.contains(
                    FileOutputFormat.getOutputCompressorClass(context, GzipCodec.class)));
    return isPlainText && isPrintable(types.key, conf) && isPrintable(types.value, conf)
        ? conf.get(TextOutputFormat.SEPARATOR, "\t")
        : null;
  }

  /** The digits of a float depend on the JDK. */
  private static boolean isPrintable(String name, Configuration conf) {
    Class<?> type = Types.load(name, conf);
    return KNOWN.contains(type) && type != FloatWritable.class && type != DoubleWritable.class;
  }
}
