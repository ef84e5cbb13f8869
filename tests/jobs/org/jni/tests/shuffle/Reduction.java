package org.jni.tests.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MROutputFiles;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapred.lib.NullOutputFormat;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.RustShuffle;
import org.jni.tests.local.Fixtures;
import org.jni.tests.local.WatchedDisk;

/** A real reduce task with Hadoop's fetchers, and the maps, hosts and master around it. */
final class Reduction implements AutoCloseable {
  /** What a record takes in a segment. */
  static final int RECORD_BYTES = 50;

  private static final String JOB = "1";
  private static volatile Reduction current;

  final JobConf conf = new JobConf(Fixtures.settings());
  final Master master = new Master();

  /** The size of each file that the task has asked its disk for. */
  final List<Long> files = new CopyOnWriteArrayList<>();

  private final boolean isRust;
  private final List<Host.Segment> segments = new ArrayList<>();
  private final List<Host> hosts = new ArrayList<>();
  private final List<Long> emitted = new ArrayList<>();
  private final List<Long> reduced = new ArrayList<>();
  private final UserGroupInformation user = UserGroupInformation.createRemoteUser("task");

  /** Segments of up to a quarter of {@code memory} go there, and are merged at two thirds of it. */
  Reduction(java.nio.file.Path folder, boolean isRust, int memory) {
    this.isRust = isRust;
    current = this;
    WatchedDisk.use(conf);
    conf.set(MRConfig.LOCAL_DIR, folder.toString());
    conf.set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, CountedFiles.class.getName());
    conf.set(
        MRConfig.SHUFFLE_CONSUMER_PLUGIN, (isRust ? RustShuffle.class : Shuffle.class).getName());
    conf.setInt(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, memory);
    conf.setFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 1);
    conf.setInt(MRJobConfig.MAX_SHUFFLE_FETCH_RETRY_DELAY, 1);
    conf.setMapOutputCompressorClass(WatchedCodec.class);
    conf.setReducerClass(Recorder.class);
    conf.setOutputFormat(NullOutputFormat.class);
    Credentials credentials = new Credentials();
    TokenCache.setEncryptedSpillKey(new byte[16], credentials);
    user.addCredentials(credentials);
  }

  /** Makes the output of {@code count} maps, whose keys interleave. Call it once. */
  void runMaps(int count, IntUnaryOperator rawBytesOfMap) throws Exception {
    conf.setNumMapTasks(count);
    for (int map = 0; map < count; map++) {
      long first = map;
      List<Long> keys =
          Stream.iterate(first, key -> key + count)
              .limit(rawBytesOfMap.applyAsInt(map) / RECORD_BYTES)
              .toList();
      emitted.addAll(keys);
      segments.add(user.doAs((PrivilegedExceptionAction<Host.Segment>) () -> segment(keys)));
    }
  }

  Host newHost() throws IOException {
    hosts.add(new Host(segments));
    return hosts.get(hosts.size() - 1);
  }

  /** Tells the task that the first attempts of the maps in this range are on a new host. */
  Host finish(int from, int until) throws IOException {
    Host host = newHost();
    IntStream.range(from, until)
        .forEach(map -> announce(map, 0, host, TaskCompletionEvent.Status.SUCCEEDED));
    return host;
  }

  void announce(int map, int attempt, Host host, TaskCompletionEvent.Status status) {
    TaskAttemptID id = new TaskAttemptID(JOB, 1, TaskType.MAP, map, attempt);
    master.events.add(
        new TaskCompletionEvent(master.events.size(), id, map, true, status, host.address()));
  }

  void run() throws Exception {
    TaskAttemptID id = new TaskAttemptID(JOB, 1, TaskType.REDUCE, 0, 0);
    ReduceTask task = new ReduceTask("job.xml", id, 0, segments.size(), 1);
    task.setShuffleSecret(Host.SECRET);
    task.localizeConfiguration(conf);
    task.setConf(conf);
    user.doAs(
        (PrivilegedExceptionAction<Void>)
            () -> {
              task.run(conf, master.umbilical());
              return null;
            });
  }

  /** Runs the task, whose reducer must get each record once and in order. */
  void assertRuns() throws Exception {
    run();
    Collections.sort(emitted);
    assertIterableEquals(emitted, reduced);
    assertEquals(
        isRust ? 1 : 0, master.counters.findCounter("Rust", "NATIVE_MERGE_TASKS").getValue());
  }

  @Override
  public void close() {
    WatchedCodec.watcher = WatchedCodec.NOBODY;
    current = null;
    hosts.forEach(Host::close);
  }

  private Host.Segment segment(List<Long> keys) throws IOException {
    CompressionCodec codec =
        conf.getCompressMapOutput()
            ? ReflectionUtils.newInstance(conf.getMapOutputCompressorClass(null), conf)
            : null;
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    IFile.Writer<LongWritable, Text> writer;
    try (FSDataOutputStream out =
        CryptoUtils.wrapIfNecessary(conf, new FSDataOutputStream(stored, null))) {
      writer = new IFile.Writer<>(conf, out, LongWritable.class, Text.class, codec, null);
      for (long key : keys) {
        writer.append(new LongWritable(key), valueOf(key));
      }
      writer.close();
    }
    return new Host.Segment(
        stored.toByteArray(), writer.getRawLength() + CryptoUtils.cryptoPadding(conf));
  }

  private static Text valueOf(long key) {
    return new Text("the value that belongs to key " + (100_000_000 + key));
  }

  static final class Recorder extends MapReduceBase
      implements Reducer<LongWritable, Text, Text, Text> {
    @Override
    public void reduce(
        LongWritable key,
        Iterator<Text> values,
        OutputCollector<Text, Text> out,
        Reporter reporter) {
      while (values.hasNext()) {
        assertEquals(valueOf(key.get()), values.next());
        current.reduced.add(key.get());
      }
    }
  }

  static final class CountedFiles extends MROutputFiles {
    @Override
    public Path getInputFileForWrite(TaskID map, long size) throws IOException {
      current.files.add(size);
      return super.getInputFileForWrite(map, size);
    }
  }
}
