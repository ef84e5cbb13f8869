package org.jni.tests.deploy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Assertions;

/** Seeded text, and what Hadoop's own word count makes of it. */
final class Words {
  private Words() {}

  /** Lines of ten words. Many words are rare, some are frequent, and some are not ASCII. */
  static String text(int seed, int words) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (int i = 1; i <= words; i++) {
      int word = random.nextInt(1 << (1 + random.nextInt(30)));
      text.append(word % 5 == 0 ? "é" : "").append(Integer.toString(word, 36));
      text.append(i % 10 == 0 ? '\n' : ' ');
    }
    return text.toString();
  }

  /** Makes the job a word count of Hadoop's own classes. */
  static void count(Job job, Object input, Object output) throws Exception {
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    readAndWrite(job, input, output);
  }

  static void readAndWrite(Job job, Object input, Object output) throws Exception {
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(input.toString()));
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(output.toString()));
  }

  /** The part files of stock Hadoop's local word count. */
  static List<String> countedByJava(Path folder, int reducers, String... texts) throws Exception {
    Path input = Files.createTempFile(folder, "words", ".txt");
    Files.writeString(input, String.join("\n", texts));
    Path output = Path.of(input + ".out");
    Job job = Job.getInstance();
    job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    job.getConfiguration().set("hadoop.tmp.dir", folder.toString());
    job.setNumReduceTasks(reducers);
    count(job, input, output);
    Assertions.assertTrue(job.waitForCompletion(false));
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < reducers; i++) {
      parts.add(Files.readString(output.resolve("part-r-%05d".formatted(i))));
    }
    return parts;
  }

  /** Keeps megabytes of text out of a failure's message. */
  static void assertSameParts(List<String> expected, List<String> actual) {
    Assertions.assertEquals(expected.size(), actual.size());
    for (int i = 0; i < expected.size(); i++) {
      Assertions.assertArrayEquals(expected.get(i).split("\n", -1), actual.get(i).split("\n", -1));
    }
  }
}
