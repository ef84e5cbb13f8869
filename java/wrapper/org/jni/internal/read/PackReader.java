package org.jni.internal.read;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Reads one split of a pack to its end, and the next only when it is told to. */
@InterfaceAudience.Private
public final class PackReader extends RecordReader<Object, Object> {
  /** Makes the reader of one split. */
  public interface Readers {
    RecordReader<Object, Object> of(SplitInfo split) throws IOException, InterruptedException;
  }

  private final Iterator<FileSplit> rest;
  private final long length;
  private final Readers readers;
  private TaskAttemptContext task;
  private SplitInfo split;
  private RecordReader<Object, Object> reader;
  private long done;

  public PackReader(Pack pack, Readers readers) {
    this.readers = readers;
    rest = pack.splits.iterator();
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
    reader = readers.of(next);
    reader.initialize(next.part, task);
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
