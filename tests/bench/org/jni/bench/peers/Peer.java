package org.jni.bench.peers;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** The jobs that have a Java driver. */
public enum Peer {
  WORDCOUNT(WordCount::plain),
  WORDCOUNT_COMBINER(WordCount::withCombiner),
  WORDCOUNT_TUNED(TunedWordCount::configure),
  BANNER(Banner::configure),
  SORT(Sort::configure),
  MASK(job -> mapOnly(job, Mask.class)),
  MASK_CALLING_RUST(job -> CallingRust.configure(job, "mask")),
  GREP(Grep::configure),
  JSON_STATS(JsonStats::configure),
  SESSIONS(Sessions::configure),
  JOIN(Join::configure),
  COPY_CALLING_RUST(job -> CallingRust.configure(job, "echo")),
  WORDCOUNT_CALLING_RUST(WordCount::withCombiner),
  IDLE(Floors::idle),
  COPY(Floors::copy);

  private interface Driver {
    void configure(Job job) throws IOException;
  }

  private final Driver driver;

  Peer(Driver driver) {
    this.driver = driver;
  }

  /** Sets the classes of a job whose input and output paths are already set. */
  public void configure(Job job) throws IOException {
    driver.configure(job);
  }

  static void mapOnly(Job job, Class<? extends Mapper<?, ?, NullWritable, Text>> mapper) {
    job.setMapperClass(mapper);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(Text.class);
  }
}
