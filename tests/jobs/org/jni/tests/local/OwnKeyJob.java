package org.jni.tests.local;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * A job whose key class has any fields, in any order. Its output shows the sequence of the keys and
 * which of them tie, but not the sequence of those that tie, which Hadoop leaves open.
 */
final class OwnKeyJob implements Step {
  static final int MAPS = 3;
  static final int KEYS_OF_A_MAP = 4000;
  static final int KEYS = MAPS * KEYS_OF_A_MAP;

  /** Hadoop makes keys and comparators with no configuration, so they find their job here. */
  private static volatile OwnKeyJob running;

  final List<List<?>> keys;
  private final List<Field<?>> fields;
  private final Comparator<List<?>> order;
  Comparator<List<?>> grouping;

  /** The field that picks a key's reducer, or -1 for a job with one. */
  int partitioningField = -1;

  boolean isRaw;
  boolean isOldApi;
  boolean combines;

  /** Each map emits a range of the keys that {@code key} gives for the numbers below KEYS. */
  OwnKeyJob(List<Field<?>> fields, Comparator<List<?>> order, IntFunction<List<?>> key) {
    this.fields = fields;
    this.order = order;
    keys = IntStream.range(0, KEYS).mapToObj(key).toList();
  }

  /** The job's input: each file holds the number of its map. */
  static String[] input() {
    return IntStream.range(0, MAPS).mapToObj(Integer::toString).toArray(String[]::new);
  }

  @Override
  public void apply(Job job) throws Exception {
    running = this;
    Plain.types(Key.class, Load.class).apply(job);
    job.setNumReduceTasks(partitioningField < 0 ? 1 : 2);
    if (isRaw) {
      job.setSortComparatorClass(RawOrder.class);
    }
    if (grouping != null) {
      job.setGroupingComparatorClass(Grouping.class);
    }
    if (isOldApi) {
      JobConf old = (JobConf) job.getConfiguration();
      old.setMapperClass(OldMapper.class);
      old.setReducerClass(OldReducer.class);
      if (combines) {
        old.setCombinerClass(OldCombiner.class);
      }
    } else {
      job.setMapperClass(NewMapper.class);
      job.setReducerClass(NewReducer.class);
      if (combines) {
        job.setCombinerClass(NewCombiner.class);
      }
    }
  }

  private static List<Load> loadsOf(Text map) {
    int first = Integer.parseInt(map.toString()) * KEYS_OF_A_MAP;
    return IntStream.range(first, first + KEYS_OF_A_MAP).mapToObj(Load::new).toList();
  }

  private static Load combine(Iterator<Load> loads) {
    Load sum = new Load();
    loads.forEachRemaining(
        load -> {
          sum.number = load.number;
          sum.weight += load.weight;
        });
    return sum;
  }

  /** The weight of each stretch of keys that tie, of which {@code key} must start the first. */
  private static Text weigh(Key key, Iterator<Load> loads) {
    StringBuilder weights = new StringBuilder();
    List<?> last = key.values;
    long weight = 0;
    while (loads.hasNext()) {
      Load load = loads.next();
      if (running.order.compare(last, load.key().values) != 0) {
        weights.append(weight).append(' ');
        weight = 0;
      }
      last = load.key().values;
      weight += load.weight;
    }
    return new Text(weights.append(weight).toString());
  }

  static final class Key implements WritableComparable<Key> {
    List<?> values;

    @Override
    public void write(DataOutput out) throws IOException {
      for (int place = 0; place < values.size(); place++) {
        running.fields.get(place).write(out, values.get(place));
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      List<Object> read = new ArrayList<>();
      for (Field<?> field : running.fields) {
        read.add(field.reader().read(in));
      }
      values = read;
    }

    @Override
    public int compareTo(Key other) {
      return running.order.compare(values, other.values);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
      return running.partitioningField < 0 ? 0 : values.get(running.partitioningField).hashCode();
    }
  }

  /** Names the key that it was emitted with, and is large enough to make a map spill often. */
  static final class Load implements Writable {
    private static final byte[] PADDING = new byte[600];

    int number;
    private long weight;

    Load() {}

    Load(int number) {
      this.number = number;
      weight = (number + 1L) * (number + 1L) * (number + 1L);
    }

    Key key() {
      Key key = new Key();
      key.values = running.keys.get(number);
      return key;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
      out.writeLong(weight);
      out.write(PADDING);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
      weight = in.readLong();
      in.readFully(new byte[PADDING.length]);
    }
  }

  /** It reads the bytes itself, so nothing outside can tell that it makes objects of them. */
  static final class RawOrder extends WritableComparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return read(a, aStart, aLength).compareTo(read(b, bStart, bLength));
    }

    private static Key read(byte[] bytes, int start, int length) {
      DataInputBuffer in = new DataInputBuffer();
      in.reset(bytes, start, length);
      Key key = new Key();
      try {
        key.readFields(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return key;
    }
  }

  static final class Grouping extends WritableComparator {
    Grouping() {
      super(Key.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop declares the method so.
    public int compare(WritableComparable a, WritableComparable b) {
      return running.grouping.compare(((Key) a).values, ((Key) b).values);
    }
  }

  static final class NewMapper extends Mapper<LongWritable, Text, Key, Load> {
    @Override
    protected void map(LongWritable at, Text map, Context out)
        throws IOException, InterruptedException {
      for (Load load : loadsOf(map)) {
        out.write(load.key(), load);
      }
    }
  }

  static final class NewCombiner extends Reducer<Key, Load, Key, Load> {
    @Override
    protected void reduce(Key key, Iterable<Load> loads, Context out)
        throws IOException, InterruptedException {
      out.write(key, combine(loads.iterator()));
    }
  }

  static final class NewReducer extends Reducer<Key, Load, NullWritable, Text> {
    @Override
    protected void reduce(Key key, Iterable<Load> loads, Context out)
        throws IOException, InterruptedException {
      out.write(NullWritable.get(), weigh(key, loads.iterator()));
    }
  }

  static final class OldMapper extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Key, Load> {
    @Override
    public void map(LongWritable at, Text map, OutputCollector<Key, Load> out, Reporter reporter)
        throws IOException {
      for (Load load : loadsOf(map)) {
        out.collect(load.key(), load);
      }
    }
  }

  static final class OldCombiner extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<Key, Load, Key, Load> {
    @Override
    public void reduce(
        Key key, Iterator<Load> loads, OutputCollector<Key, Load> out, Reporter reporter)
        throws IOException {
      out.collect(key, combine(loads));
    }
  }

  static final class OldReducer extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<Key, Load, NullWritable, Text> {
    @Override
    public void reduce(
        Key key, Iterator<Load> loads, OutputCollector<NullWritable, Text> out, Reporter reporter)
        throws IOException {
      out.collect(NullWritable.get(), weigh(key, loads));
    }
  }
}
