package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl.DummyReporter;
import org.junit.jupiter.api.Test;

/** Runs the Mapper and the real Rust library, with no job and no files. */
class HostMapperTest {
  private final List<String> written = new ArrayList<>();

  @Test
  void emitsTheHostOfEachUrl() throws Exception {
    CountHosts.HostMapper mapper = new CountHosts.HostMapper();
    Mapper<LongWritable, Text, Text, LongWritable>.Context context = newContext();

    mapper.setup(context);
    mapper.map(new LongWritable(0), new Text("https://Example.com/a"), context);
    mapper.map(new LongWritable(22), new Text("no link"), context);
    mapper.cleanup(context);

    assertEquals(Arrays.asList("example.com 1"), written);
  }

  private Mapper<LongWritable, Text, Text, LongWritable>.Context newContext() {
    RecordWriter<Text, LongWritable> writer =
        new RecordWriter<Text, LongWritable>() {
          @Override
          public void write(Text key, LongWritable value) {
            written.add(key + " " + value);
          }

          @Override
          public void close(TaskAttemptContext context) {}
        };
    Configuration conf = new Configuration();
    return new WrappedMapper<LongWritable, Text, Text, LongWritable>()
        .getMapContext(
            new MapContextImpl<>(
                conf, new TaskAttemptID(), null, writer, null, new DummyReporter(), null));
  }
}
