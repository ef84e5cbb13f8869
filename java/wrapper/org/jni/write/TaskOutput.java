package org.jni.write;

import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.io.BlockSink;
import org.jni.io.Types;
import org.jni.task.Routes;

/** Where the records of a Rust mapper or reducer enter its context. */
public final class TaskOutput {
  public final BlockSink sink;

  /** Null unless the sink takes lines. */
  public final String separator;

  /** With {@code feedsFormat}, what the context is given goes straight to the OutputFormat. */
  @SuppressWarnings("unchecked") // Rust's types were checked against the job's.
  public TaskOutput(TaskInputOutputContext<?, ?, ?, ?> context, Types types, boolean feedsFormat) {
    RecordOutput.Target target = ((TaskInputOutputContext<?, ?, Object, Object>) context)::write;
    separator = feedsFormat ? Routes.lineSeparator(context, types) : null;
    if (separator == null) {
      sink = new RecordOutput(types, context, target);
      return;
    }
    boolean isMap = context.getTaskAttemptID().getTaskType() == TaskType.MAP;
    TaskCounter records =
        isMap ? TaskCounter.MAP_OUTPUT_RECORDS : TaskCounter.REDUCE_OUTPUT_RECORDS;
    sink = new LineOutput(target, context.getCounter(records));
    Routes.count(context, "BLOCK_WRITE_TASKS");
  }
}
