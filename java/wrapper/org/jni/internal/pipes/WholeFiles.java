package org.jni.internal.pipes;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jni.internal.read.WholeFileReader;

/** {@code WholeFileInputFormat} for Hadoop's old API. */
final class WholeFiles extends FileInputFormat<Text, BytesWritable> {
  @Override
  protected boolean isSplitable(FileSystem fs, Path file) {
    return false;
  }

  @Override
  public RecordReader<Text, BytesWritable> getRecordReader(
      InputSplit split, JobConf conf, Reporter reporter) {
    FileSplit file = (FileSplit) split;
    return new RecordReader<Text, BytesWritable>() {
      private boolean isRead;

      @Override
      public boolean next(Text path, BytesWritable contents) throws IOException {
        if (isRead) {
          return false;
        }
        isRead = true;
        path.set(file.getPath().toString());
        contents.set(WholeFileReader.read(file.getPath(), file.getLength(), conf));
        return true;
      }

      @Override
      public Text createKey() {
        return new Text();
      }

      @Override
      public BytesWritable createValue() {
        return new BytesWritable();
      }

      @Override
      public long getPos() {
        return isRead ? file.getLength() : 0;
      }

      @Override
      public float getProgress() {
        return isRead ? 1 : 0;
      }

      @Override
      public void close() {}
    };
  }
}
