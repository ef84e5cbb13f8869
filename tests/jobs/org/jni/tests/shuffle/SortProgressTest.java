package org.jni.tests.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.Progress;
import org.jni.RustCollector;
import org.jni.tests.local.Fixtures;
import org.jni.tests.local.WatchedDisk;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a mapper's last record, only the collector keeps the task from timing out. */
@Timeout(120)
class SortProgressTest {
  private static final int RECORDS = 150_000;

  /** A sort takes long when its keys start alike. */
  private static final String STEM = "https://example.com/a/long/path/";

  private final AtomicInteger reports = new AtomicInteger();

  @TempDir Path folder;

  private Task.TaskReporter reporter;

  @AfterEach
  void stopWatching() {
    WatchedCodec.watcher = WatchedCodec.NOBODY;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongSortReportsProgress(boolean isRust) throws Exception {
    List<Integer> seen = reportsAtEachMegabyteOfFlush(isRust, 32);
    assertTrue(seen.get(0) > 1, "Reports before the first write: " + seen.get(0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soDoesALongMerge(boolean isRust) throws Exception {
    List<Integer> seen = reportsAtEachMegabyteOfFlush(isRust, 2);
    assertTrue(Set.copyOf(seen).size() >= 6, seen::toString);
  }

  private List<Integer> reportsAtEachMegabyteOfFlush(boolean isRust, int bufferMegabytes)
      throws Exception {
    MapOutputCollector<Text, LongWritable> collector =
        isRust ? new RustCollector<>() : new MapTask.MapOutputBuffer<>();
    collector.init(context(bufferMegabytes));
    Random random = new Random(1);
    for (int record = 0; record < RECORDS; record++) {
      collector.collect(new Text(STEM + random.nextInt()), new LongWritable(record), 0);
    }

    AtomicLong written = new AtomicLong();
    List<Integer> seen = new CopyOnWriteArrayList<>();
    reports.set(0);
    WatchedCodec.watcher =
        length -> {
          if (written.getAndAdd(length) >> 20 >= seen.size()) {
            seen.add(reports.get());
          }
        };
    collector.flush();
    collector.close();
    assertEquals(isRust ? 1 : 0, reporter.getCounter("Rust", "NATIVE_SORT_TASKS").getValue());
    return seen;
  }

  private MapOutputCollector.Context context(int bufferMegabytes) {
    JobConf conf = new JobConf(Fixtures.settings());
    WatchedDisk.use(conf);
    conf.set(MRConfig.LOCAL_DIR, folder.toString());
    conf.setInt(MRJobConfig.IO_SORT_MB, bufferMegabytes);
    conf.setMapOutputKeyClass(Text.class);
    conf.setMapOutputValueClass(LongWritable.class);
    conf.setMapOutputCompressorClass(WatchedCodec.class);
    Progress sortPhase = new Progress();
    MapTask task =
        new MapTask("job.xml", new TaskAttemptID("1", 1, TaskType.MAP, 0, 0), 0, null, 1) {
          @Override
          public Progress getSortPhase() {
            return sortPhase;
          }
        };
    task.setConf(conf);
    reporter =
        task.new TaskReporter(new Progress(), null) {
          @Override
          public void progress() {
            reports.incrementAndGet();
          }

          @Override
          public void setProgress(float progress) {
            reports.incrementAndGet();
          }
        };
    return new MapOutputCollector.Context(task, conf, reporter);
  }
}
