package org.jni.internal.task;

import java.io.IOException;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.internal.bridge.JobInfo;
import org.jni.internal.bridge.Libraries;
import org.jni.internal.bridge.LoadedLibrary;
import org.jni.internal.bridge.Message;
import org.jni.internal.sort.MapSorter;
import org.jni.internal.sort.Sorting;
import org.slf4j.LoggerFactory;

/** Gives a map task's output to Rust's sort, or else to Hadoop's own buffer. */
@InterfaceAudience.Private
public class SortingCollector<K, V> implements MapOutputCollector<K, V> {
  static final Handoff<MapSorter> OF_TASK = new Handoff<>();

  private Context context;
  private MapSorter sorter;

  /** Hadoop's buffer, if it has the task. */
  private MapOutputCollector<K, V> stock;

  @Override
  public final void init(Context task) throws IOException, ClassNotFoundException {
    context = task;
    String obstacle;
    try {
      obstacle = openSorter(task.getJobConf());
    } catch (IOException | RuntimeException | LinkageError e) {
      obstacle = e.toString();
    }
    if (obstacle != null) {
      LoggerFactory.getLogger(getClass())
          .warn("RustCollector leaves this task to Hadoop's buffer: {}", obstacle);
      stock = new MapTask.MapOutputBuffer<>();
      stock.init(task);
    }
  }

  /** Returns why it cannot, or null. */
  private String openSorter(JobConf job) throws IOException, ClassNotFoundException {
    LoadedLibrary library = Libraries.load(job);
    SortPlan sort = new SortPlan(job, library.description);
    if (sort.obstacle == null) {
      JobInfo mapper =
          Fronts.hasRustMapper(job) ? library.description.jobIn(job, Fronts.MAPPER_JOB) : null;
      boolean folds = mapper != null && mapper.folds && TaskPlan.partitionsInRust(job, mapper);
      Message plan = TaskMemory.here(job, TaskType.MAP).withAll(sort.order);
      sorter = new MapSorter(context, new Sorting(library.bridge, job, plan, sort.isKnown), folds);
      OF_TASK.offer(context.getMapTask().getTaskID(), sorter);
    }
    return sort.obstacle;
  }

  @Override
  public final void collect(K key, V value, int partition)
      throws IOException, InterruptedException {
    if (stock != null) {
      stock.collect(key, value, partition);
    } else {
      sorter.collect(key, value, partition);
    }
  }

  @Override
  public final void flush() throws IOException, InterruptedException, ClassNotFoundException {
    if (stock != null) {
      stock.flush();
      return;
    }
    sorter.finish();
    context.getMapTask().getSortPhase().complete();
    RouteCounters.count(context.getMapTask(), RouteCounters.SORT);
  }

  @Override
  public final void close() throws IOException, InterruptedException {
    if (stock != null) {
      stock.close();
    } else {
      sorter.close();
    }
  }
}
