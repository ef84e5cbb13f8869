package org.jni.tests.local;

import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jni.RustCollector;
import org.jni.RustJob;
import org.jni.RustShuffle;

/** A part of a driver: it sets something on a job. */
interface Step {
  Step COLLECTOR = set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, RustCollector.class.getName());
  Step SHUFFLE = set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, RustShuffle.class.getName());

  /** Keeps RustJob from choosing them: the records take the general sort and group routes. */
  Step STOCK_SORT =
      set(
              MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
              "org.apache.hadoop.mapred.MapTask$MapOutputBuffer")
          .and(
              set(
                  MRConfig.SHUFFLE_CONSUMER_PLUGIN,
                  "org.apache.hadoop.mapreduce.task.reduce.Shuffle"));

  void apply(Job job) throws Exception;

  default Step and(Step next) {
    return job -> {
      apply(job);
      next.apply(job);
    };
  }

  static Step set(String name, Object value) {
    return job -> job.getConfiguration().set(name, value.toString());
  }

  static Step reducers(int count) {
    return job -> job.setNumReduceTasks(count);
  }

  static Step rust(String name) {
    return job -> RustJob.configure(job, name);
  }

  static Step rustMapper(String name) {
    return job -> RustJob.configureMapper(job, name);
  }

  static Step rustReducer(String name) {
    return job -> RustJob.configureReducer(job, name);
  }
}
