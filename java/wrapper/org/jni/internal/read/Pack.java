package org.jni.internal.read;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Splits that one task reads in turn. They belong to one input, and take the same read route. */
@InterfaceAudience.Private
public final class Pack extends InputSplit implements Writable {
  final List<FileSplit> splits = new ArrayList<>();

  /** For each split, the number of the task that it would have had. */
  final List<Integer> numbers = new ArrayList<>();

  int splitsOfJob;
  private String[] hosts = {};

  /** A mapper's context shows the split, but not its reader. */
  PackReader reader;

  Pack() {}

  public Pack(List<FileSplit> splits, Map<FileSplit, Integer> allNumbers, String[] hosts)
      throws IOException {
    for (FileSplit split : splits) {
      this.splits.add(Inputs.Split.of(split));
      numbers.add(allNumbers.get(split));
    }
    splitsOfJob = allNumbers.size();
    this.hosts = hosts;
  }

  /** The reader that the task has opened. */
  public PackReader reader() {
    return reader;
  }

  @Override
  public long getLength() {
    return splits.stream().mapToLong(FileSplit::getLength).sum();
  }

  @Override
  public String[] getLocations() {
    return hosts;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(splitsOfJob);
    out.writeInt(splits.size());
    for (int index = 0; index < splits.size(); index++) {
      splits.get(index).write(out);
      out.writeInt(numbers.get(index));
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    splitsOfJob = in.readInt();
    for (int count = in.readInt(); count > 0; count--) {
      FileSplit split = new Inputs.Split();
      split.readFields(in);
      splits.add(split);
      numbers.add(in.readInt());
    }
  }

  @Override
  public String toString() {
    return splits.get(0) + " and " + (splits.size() - 1) + " more";
  }
}
