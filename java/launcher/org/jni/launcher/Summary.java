package org.jni.launcher;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What a finished job did: time, throughput, counters, and where its output is. */
final class Summary {
  private static final TaskCounter[] RECORD_COUNTERS = {
    TaskCounter.MAP_INPUT_RECORDS,
    TaskCounter.MAP_OUTPUT_RECORDS,
    TaskCounter.REDUCE_INPUT_GROUPS,
    TaskCounter.REDUCE_OUTPUT_RECORDS
  };
  private static final String[] UNITS = {"B", "kB", "MB", "GB", "TB", "PB"};

  private Summary() {}

  static void print(Job job, long inputBytes, double seconds, Path output) throws IOException {
    StringBuilder text =
        new StringBuilder(format("%s finished in %.1f s", job.getJobName(), seconds));
    // A cluster without a history server forgets the counters of a finished job.
    Counters counters = job.getCounters();
    if (counters != null) {
      text.append(throughput(counters, inputBytes, seconds));
      for (TaskCounter key : RECORD_COUNTERS) {
        text.append(line(key.name(), counters.findCounter(key)));
      }
      for (CounterGroup group : counters) {
        if (!isHadoops(group)) {
          group.forEach(c -> text.append(line(group.getName() + "." + c.getName(), c)));
        }
      }
    }
    System.out.println(text);
    System.out.println("Output is in " + JobPaths.display(output));
  }

  private static String throughput(Counters counters, long bytes, double seconds) {
    long records = counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
    return format(
        ": %s at %s/s, %,.0f records/s", size(bytes), size(bytes / seconds), records / seconds);
  }

  private static boolean isHadoops(CounterGroup group) {
    return group.getName().startsWith("org.apache.hadoop.")
        || group.getName().equals("Shuffle Errors");
  }

  private static String line(String name, Counter counter) {
    return format("%n  %-30s %,15d", name, counter.getValue());
  }

  static String size(double bytes) {
    int unit = 0;
    for (; bytes >= 1000 && unit < UNITS.length - 1; unit++) {
      bytes /= 1000;
    }
    return format(unit == 0 ? "%.0f %s" : "%.1f %s", bytes, UNITS[unit]);
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
