package org.jni.bench.peers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Joins two tab-separated inputs on their first column. A key's left rows are sorted first. */
final class Join {
  private static final long LEFT = 0;
  private static final long RIGHT = 1;
  private static final byte[] TAB = {'\t'};
  private static final Text NO_KEY = new Text("\\N");
  private static final Text UNCLEAR_KEY = new Text("NULL");

  private Join() {}

  static void configure(Job job) {
    Path[] inputs = FileInputFormat.getInputPaths(job);
    MultipleInputs.addInputPath(job, inputs[0], TextInputFormat.class, Left.class);
    MultipleInputs.addInputPath(job, inputs[1], TextInputFormat.class, Right.class);
    TextAndLong.useAsMapOutputKey(job);
    job.setReducerClass(Pairs.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  abstract static class Side extends Mapper<LongWritable, Text, TextAndLong, Text> {
    private final TextAndLong tagged = new TextAndLong();
    private final Text row = new Text();

    Side(long side) {
      tagged.number = side;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Tsv.splitKey(Bom.strip(line), tagged.text, row);
      if (tagged.text.getLength() > 0 && !tagged.text.equals(NO_KEY)) {
        context.write(tagged, row);
      }
    }
  }

  static final class Left extends Side {
    Left() {
      super(LEFT);
    }
  }

  static final class Right extends Side {
    Right() {
      super(RIGHT);
    }
  }

  static final class Pairs extends Reducer<TextAndLong, Text, Text, Text> {
    private final List<Text> leftRows = new ArrayList<>();
    private final Text joined = new Text();

    @Override
    protected void reduce(TextAndLong key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      leftRows.clear();
      for (Text row : rows) {
        if (key.number == LEFT) {
          leftRows.add(new Text(row));
          continue;
        }
        for (Text left : leftRows) {
          if (key.text.equals(UNCLEAR_KEY)) {
            throw new IOException("both inputs have the key NULL");
          }
          joined.set(left);
          joined.append(TAB, 0, TAB.length);
          joined.append(row.getBytes(), 0, row.getLength());
          context.write(key.text, joined);
        }
      }
    }
  }
}
