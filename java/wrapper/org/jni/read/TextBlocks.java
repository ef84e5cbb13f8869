package org.jni.read;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jni.io.BlockSource;
import org.jni.task.TaskProgress;

/** The direct read route: a text file from the start of a split on, for Rust to find lines in. */
public final class TextBlocks extends BlockSource {
  private final FileSplit split;
  private final FSDataInputStream file;
  private final InputStream text;
  private final Counter bytesRead;
  private final TaskProgress progress;
  private long position;
  private boolean isClosed;

  /** The {@code codec} is null for a plain file. */
  public TextBlocks(MapContext<?, ?, ?, ?> context, CompressionCodec codec) throws IOException {
    split = (FileSplit) context.getInputSplit();
    bytesRead = context.getCounter(FileInputFormatCounter.BYTES_READ);
    progress = new TaskProgress(context);
    position = split.getStart();
    file = split.getPath().getFileSystem(context.getConfiguration()).open(split.getPath());
    try {
      file.seek(position);
      text = codec == null ? file : codec.createInputStream(file);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  public long start() {
    return split.getStart();
  }

  /** A compressed split's length says nothing of its text, all of which is the split's. */
  public long end() {
    return text == file ? split.getStart() + split.getLength() : Long.MAX_VALUE;
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    int length = text.read(target, offset, wanted);
    long reached = file.getPos();
    bytesRead.increment(reached - position);
    position = reached;
    progress.set(reached - split.getStart(), split.getLength());
    return length;
  }

  /** Closing a codec's stream twice would give its decompressor back twice. */
  @Override
  public void close() throws IOException {
    if (!isClosed) {
      isClosed = true;
      text.close();
    }
  }
}
