package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jni.tests.deploy.Command;

/** Input files and the settings that all runs share. Each run has an output folder of its own. */
final class Scenario {
  /** Fills a SequenceFile. */
  interface Records {
    void appendTo(SequenceFile.Writer file) throws IOException;
  }

  private static final String INPUT = "the input";
  private static final String OUTPUT = "the output";

  private final Path folder;
  private Step shared = job -> {};
  private String secret;
  private int runs;

  Scenario(Path folder) throws IOException {
    this.folder = folder;
    Files.createDirectory(folder.resolve(INPUT));
  }

  static org.apache.hadoop.fs.Path hadoopPath(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  /** Where the input file of that name is. */
  Path local(String name) {
    return folder.resolve(INPUT).resolve(name);
  }

  org.apache.hadoop.fs.Path input(String name) {
    return hadoopPath(local(name));
  }

  Scenario file(String name, String text) throws IOException {
    return file(name, text.getBytes(UTF_8));
  }

  /** Adds an input file, compressed if its name ends as a codec's files do. */
  Scenario file(String name, byte[] bytes) throws IOException {
    CompressionCodec codec = new CompressionCodecFactory(settings()).getCodec(input(name));
    try (OutputStream file = Files.newOutputStream(local(name));
        OutputStream out = codec == null ? file : codec.createOutputStream(file)) {
      out.write(bytes);
    }
    return this;
  }

  /** Adds an input file of just these bytes, whatever its name. */
  Scenario rawFile(String name, byte[] bytes) throws IOException {
    Files.write(local(name), bytes);
    return this;
  }

  /** Adds a SequenceFile, and makes that the input format. */
  Scenario records(String name, Class<?> key, Class<?> value, Records records) throws IOException {
    try (SequenceFile.Writer file =
        SequenceFile.createWriter(
            settings(),
            SequenceFile.Writer.file(input(name)),
            SequenceFile.Writer.keyClass(key),
            SequenceFile.Writer.valueClass(value),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      records.appendTo(file);
    }
    return with(job -> job.setInputFormatClass(SequenceFileInputFormat.class));
  }

  Scenario with(Step step) {
    shared = shared.and(step);
    return this;
  }

  Scenario set(String name, Object value) {
    return with(Step.set(name, value));
  }

  /** Has each intermediate file searched for {@code text}. */
  Scenario withSecret(String text) {
    secret = text;
    return this;
  }

  /** Runs a job on stock Hadoop and then another, which must give the same. Returns the second. */
  Outcome compare(Step oracle, Step tested) throws Exception {
    Outcome expected = run(oracle).assertRoutes();
    return run(tested).assertSameAs(expected);
  }

  Outcome run(Step step) throws Exception {
    return runOn(settings(), step);
  }

  /** Runs a job that starts from {@code base}, such as an earlier job's configuration. */
  Outcome runOn(Configuration base, Step step) throws Exception {
    Path run = folder.resolve("run" + runs++);
    IntermediateFiles files = new IntermediateFiles(run.resolve("local"), secret);
    WatchedDisk.beforeDeleting = files::see;
    try (Warnings warnings = new Warnings()) {
      Job job = submit(base, step, run);
      awaitRunner();
      files.see(run.resolve("local"));
      return new Outcome(job, run.resolve(OUTPUT), warnings, files);
    }
  }

  /** Asserts that the job is refused before any task runs, in words that hold {@code phrases}. */
  void assertRefused(Step step, Object... phrases) {
    Path run = folder.resolve("run" + runs++);
    Command.assertContains(
        assertThrows(IllegalArgumentException.class, () -> submit(settings(), step, run))
            .getMessage(),
        phrases);
  }

  /** Runs a driver whose last arguments are its input and output, and returns the output folder. */
  Path run(Tool driver) throws Exception {
    Path run = folder.resolve("run" + runs++);
    String[] arguments = {folder.resolve(INPUT).toString(), run.resolve(OUTPUT).toString()};
    assertEquals(0, ToolRunner.run(settings(settings(), run), driver, arguments));
    awaitRunner();
    return run.resolve(OUTPUT);
  }

  private Job submit(Configuration base, Step step, Path run) throws Exception {
    Job job = Job.getInstance(settings(base, run));
    FileInputFormat.setInputPaths(job, hadoopPath(folder.resolve(INPUT)));
    FileOutputFormat.setOutputPath(job, hadoopPath(run.resolve(OUTPUT)));
    shared.and(step).apply(job);
    job.submit();
    return job;
  }

  /** Local mode shows a job as complete while its thread still logs and deletes. */
  private static void awaitRunner() throws InterruptedException {
    Thread[] threads = new Thread[Thread.activeCount() + 64];
    for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
      if (threads[index].getClass().getName().endsWith("LocalJobRunner$Job")) {
        threads[index].join();
      }
    }
  }

  static Configuration settings() {
    Configuration conf = Fixtures.settings();
    WatchedDisk.use(conf);
    return conf;
  }

  private static Configuration settings(Configuration base, Path run) {
    Configuration conf = new Configuration(base);
    conf.set("hadoop.tmp.dir", run.toString());
    conf.set(MRConfig.LOCAL_DIR, run.resolve("local").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", run.resolve("staging").toString());
    conf.setInt(MRJobConfig.IO_SORT_MB, 1);
    conf.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 10);
    return conf;
  }
}
