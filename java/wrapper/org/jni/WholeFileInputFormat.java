package org.jni;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jni.internal.read.WholeFileReader;

/** Makes each file one record: its path, and its bytes as they are stored. */
public final class WholeFileInputFormat extends FileInputFormat<Text, BytesWritable> {
  /** Hadoop calls this. */
  public WholeFileInputFormat() {}

  @Override
  protected boolean isSplitable(JobContext context, Path file) {
    return false;
  }

  @Override
  public RecordReader<Text, BytesWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new WholeFileReader();
  }
}
