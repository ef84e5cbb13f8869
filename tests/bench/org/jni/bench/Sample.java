package org.jni.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What one job or one call cost.
 *
 * @param cpuSeconds on a cluster, the sum of the time that containers were held
 * @param memoryBytes a job's peak resident memory, or what a call allocates on the heap
 */
record Sample(double seconds, double cpuSeconds, double memoryBytes, long inputBytes) {
  static Sample median(List<Sample> samples) {
    return new Sample(
        median(samples, Sample::seconds),
        median(samples, Sample::cpuSeconds),
        median(samples, Sample::memoryBytes),
        samples.get(0).inputBytes);
  }

  private static double median(List<Sample> samples, ToDoubleFunction<Sample> measure) {
    double[] sorted = samples.stream().mapToDouble(measure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
