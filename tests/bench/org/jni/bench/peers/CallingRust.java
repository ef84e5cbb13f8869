package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.jni.RustException;
import org.jni.RustFunction;

/** Mappers that stand in for a peer's own, and leave its per-record work to a Rust function. */
abstract class CallingRust<K, V, OutK, OutV> extends Mapper<K, V, OutK, OutV> {
  private final String name;
  RustFunction function;

  CallingRust(String name) {
    this.name = name;
  }

  @Override
  protected void setup(Context context) throws IOException {
    function = RustFunction.open(name, context);
  }

  @Override
  protected void cleanup(Context context) throws IOException {
    function.close();
  }

  abstract static class Rewrite extends CallingRust<LongWritable, Text, NullWritable, Text> {
    private final Text result = new Text();

    Rewrite(String name) {
      super(name);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (function.apply(line, result)) {
        context.write(NullWritable.get(), result);
      }
    }
  }

  static final class ToMask extends Rewrite {
    ToMask() {
      super("mask");
    }
  }

  static final class ToEcho extends Rewrite {
    ToEcho() {
      super("echo");
    }
  }

  static final class ToSplitWords extends CallingRust<LongWritable, Text, Text, IntWritable> {
    private final Text word = new Text();
    private final IntWritable one = new IntWritable(1);

    ToSplitWords() {
      super("words");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      function.forEach(line, word, () -> context.write(word, one));
    }
  }

  static final class ToReadJson extends CallingRust<LongWritable, Text, Text, JsonStats.Stats> {
    private final Text group = new Text();
    private final DoubleWritable value = new DoubleWritable();
    private final JsonStats.Stats stats = new JsonStats.Stats();

    ToReadJson() {
      super("json-fields");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      try {
        if (function.apply(line, group, value)) {
          stats.setTo(value.get());
          context.write(group, stats);
        }
      } catch (RustException e) {
        context.getCounter("JSON", "BAD_RECORDS").increment(1);
      }
    }
  }

  static final class ToReadLog extends CallingRust<LongWritable, Text, TextAndLong, NullWritable> {
    private final TextAndLong request = new TextAndLong();
    private final LongWritable time = new LongWritable();

    ToReadLog() {
      super("log-request");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (function.apply(line, request.text, time)) {
        request.number = time.get();
        context.write(request, NullWritable.get());
      }
    }
  }

  static final class ToCountWords extends CallingRust<Text, BytesWritable, Text, LongWritable> {
    private final LongWritable words = new LongWritable();

    ToCountWords() {
      super("word-total");
    }

    @Override
    protected void map(Text path, BytesWritable file, Context context)
        throws IOException, InterruptedException {
      function.apply(file, words);
      context.write(FileWords.nameOf(path), words);
    }
  }
}
