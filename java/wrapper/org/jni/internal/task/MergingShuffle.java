package org.jni.internal.task;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.LoadedLibrary;
import org.jni.internal.bridge.Message;
import org.jni.internal.sort.Fetches;
import org.jni.internal.sort.Merge;
import org.jni.internal.sort.SortedRecords;
import org.jni.internal.sort.Sorting;
import org.slf4j.LoggerFactory;

/**
 * Gives what a reduce task fetches to Rust's merge, or else leaves the task to Hadoop's shuffle.
 */
@InterfaceAudience.Private
public class MergingShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  static final Handoff<Merge> OF_TASK = new Handoff<>();

  private Context<K, V> context;
  private Sorting sorting;
  private Merge merge;

  @Override
  public final void init(Context<K, V> task) {
    context = task;
  }

  @Override
  public final RawKeyValueIterator run() throws IOException, InterruptedException {
    JobConf job = context.getJobConf();
    LoadedLibrary library;
    SortPlan sort;
    Message plan;
    try {
      library = Libraries.load(job);
      sort = new SortPlan(job, library.description);
      plan = TaskMemory.here(job, TaskType.REDUCE).withAll(sort.order);
    } catch (IOException | RuntimeException | LinkageError e) {
      return leaveToHadoop(e.toString());
    }
    if (sort.obstacle != null) {
      return leaveToHadoop(sort.obstacle);
    }

    boolean hasRustReducer = job.getUseNewReducer() && Fronts.hasRustReducer(job);
    boolean isDirect =
        hasRustReducer
            ? TaskPlan.ofReducer(job, library.description, false, true).read == TaskPlan.Read.MERGE
            : job.getUseNewReducer() && JavaSteps.hasFastReducer(job);
    sorting = new Sorting(library.bridge, job, plan, sort.isKnown);
    Fetches<K, V> fetches = new Fetches<>(context, sorting, hasRustReducer);
    try {
      merge = fetches.fetchAll();
    } finally {
      fetches.discard();
    }
    if (isDirect) {
      OF_TASK.offer(context.getReduceId(), merge);
    }
    return new SortedRecords(
        isDirect ? new ByteArrayInputStream(new byte[0]) : merge,
        fetches.progress(),
        context.getReporter());
  }

  private RawKeyValueIterator leaveToHadoop(String obstacle)
      throws IOException, InterruptedException {
    LoggerFactory.getLogger(getClass())
        .warn("RustShuffle leaves this task to Hadoop's shuffle: {}", obstacle);
    Shuffle<K, V> stock = new Shuffle<>();
    stock.init(context);
    return stock.run();
  }

  /** Hadoop calls this after the reducer has succeeded, and before the task commits. */
  @Override
  public final void close() {
    if (merge == null) {
      return;
    }
    merge.close();
    sorting.close();
    if (OF_TASK.take(context.getReduceId()) != null) {
      throw new IllegalStateException(
          "The task's input was kept for RustReducer, but another reducer ran");
    }
    RouteCounters.count(context.getReduceTask(), RouteCounters.MERGE);
    askToCommit();
  }

  /**
   * Hadoop announces a commit and asks for leave at once. If the master has not yet heard, it
   * sleeps for a second. So this announces it a moment earlier.
   */
  private void askToCommit() {
    TaskUmbilicalProtocol master = context.getUmbilical();
    TaskAttemptID task = TaskAttemptID.downgrade(context.getReduceId());
    try {
      master.commitPending(task, context.getStatus());
      for (int waits = 0; waits < 20 && !master.canCommit(task); waits++) {
        Thread.sleep(5);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(getClass()).info("The commit was not announced early", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
