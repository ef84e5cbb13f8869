package org.jni.write;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jni.io.BlockSink;
import org.jni.io.Types;
import org.jni.io.Unpacker;

/** The general write route: turns Rust's frames into Writables, and writes each. */
public final class RecordOutput extends BlockSink {
  /** Where the records go. */
  public interface Target {
    void write(Object key, Object value) throws IOException, InterruptedException;
  }

  private final Unpacker frames = new Unpacker();
  private final Writable key;
  private final Writable value;
  private final TaskAttemptContext task;
  private final Target target;

  public RecordOutput(Types types, TaskAttemptContext task, Target target) {
    this.task = task;
    key = Types.instantiate(types.key, task.getConfiguration());
    value = Types.instantiate(types.value, task.getConfiguration());
    this.target = target;
  }

  @Override
  public void accept(int length, int records) throws IOException, InterruptedException {
    frames.reset(block(), length);
    while (frames.hasMore()) {
      int keyLength = frames.nextVInt();
      int valueLength = frames.nextVInt();
      frames.get(key, keyLength);
      frames.get(value, valueLength);
      target.write(key, value);
      // A slow writer may take minutes over one block.
      task.progress();
    }
  }
}
