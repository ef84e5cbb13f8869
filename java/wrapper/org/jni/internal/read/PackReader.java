package org.jni.internal.read;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Reads one split of a pack to its end, and the next only when it is told to. */
@InterfaceAudience.Private
public final class PackReader extends RecordReader<Object, Object> {
  /** Makes the reader of one split. */
  public interface Readers {
    RecordReader<Object, Object> of(SplitInfo split) throws IOException, InterruptedException;
  }

  private final Iterator<FileSplit> rest;
  private final Iterator<Integer> numbers;
  private final int splitsOfJob;
  private final long length;
  private final Readers readers;
  private TaskAttemptContext task;
  private SplitInfo split;
  private RecordReader<Object, Object> reader;
  private int number;
  private long done;

  public PackReader(Pack pack, Readers readers) {
    this.readers = readers;
    rest = pack.splits.iterator();
    numbers = pack.numbers.iterator();
    splitsOfJob = pack.splitsOfJob;
    length = pack.getLength();
    pack.reader = this;
  }

  @Override
  public void initialize(InputSplit pack, TaskAttemptContext context)
      throws IOException, InterruptedException {
    task = context;
    open(new SplitInfo(rest.next(), context.getConfiguration()));
  }

  public SplitInfo split() {
    return split;
  }

  /** A setting as the split's own task would have it, since mappers make unique ids of these. */
  public String setting(String name) {
    TaskAttemptID attempt = task.getTaskAttemptID();
    TaskID own = new TaskID(attempt.getJobID(), TaskType.MAP, number);
    switch (name) {
      case MRJobConfig.TASK_PARTITION:
      case "mapred.task.partition":
        return String.valueOf(number);
      case MRJobConfig.TASK_ID:
      case "mapred.tip.id":
        return own.toString();
      case MRJobConfig.TASK_ATTEMPT_ID:
      case "mapred.task.id":
        return new TaskAttemptID(own, attempt.getId()).toString();
      case MRJobConfig.NUM_MAPS:
      case "mapred.map.tasks":
        return String.valueOf(splitsOfJob);
      default:
        return task.getConfiguration().get(name);
    }
  }

  /** False if no split is left. */
  public boolean nextSplit() throws IOException, InterruptedException {
    if (!rest.hasNext()) {
      return false;
    }
    done += split.part.getLength();
    close();
    open(split.sibling(rest.next()));
    return true;
  }

  private void open(SplitInfo next) throws IOException, InterruptedException {
    split = next;
    number = numbers.next();
    reader = readers.of(next);
    reader.initialize(next.part, task);
    // Hadoop counts them only for a task that has a FileSplit.
    task.getCounter(FileInputFormatCounter.BYTES_READ).increment(next.part.getLength());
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
    return (done + reader.getProgress() * split.part.getLength()) / Math.max(1, length);
  }

  @Override
  public void close() throws IOException {
    RecordReader<Object, Object> open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }
}
