package org.jni.tests.local;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;

/** The Writables that Rust knows, each with random values that lean to its awkward ones. */
enum KeyClass {
  TEXT(random -> new Text(bytes(random))),
  BYTES(random -> new BytesWritable(bytes(random))),
  INT(random -> new IntWritable((int) number(random, 32))),
  LONG(random -> new LongWritable(number(random, 64))),
  VINT(random -> new VIntWritable((int) number(random, 32))),
  VLONG(random -> new VLongWritable(number(random, 64))),
  FLOAT(random -> new FloatWritable((float) real(random))),
  DOUBLE(random -> new DoubleWritable(real(random))),
  BOOLEAN(random -> new BooleanWritable(random.nextBoolean())),
  NULL(random -> NullWritable.get());

  final Function<Random, Writable> values;
  final Class<?> type;

  KeyClass(Function<Random, Writable> values) {
    this.values = values;
    type = values.apply(new Random(0)).getClass();
  }

  boolean isFloat() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Prefixes end around the sizes at which the sorter, the fold table and a vint change form. */
  private static byte[] bytes(Random random) {
    int[] prefixes = {0, 0, 0, 5, 6, 12, 13, 14, 20, 125, 252, 1000};
    byte[] endings = {0, 1, 'x', 0x7F, (byte) 0x80, (byte) 0xFF};
    int prefix = prefixes[random.nextInt(prefixes.length)];
    byte[] bytes = new byte[prefix + random.nextInt(4)];
    Arrays.fill(bytes, (byte) 'x');
    for (int at = prefix; at < bytes.length; at++) {
      bytes[at] = endings[random.nextInt(endings.length)];
    }
    return bytes;
  }

  private static long number(Random random, int bits) {
    long least = Long.MIN_VALUE >> (64 - bits);
    long[] edges = {least, ~least, -113, -112, -1, 0, 127, 128, 255, 256};
    return random.nextInt(4) == 0
        ? edges[random.nextInt(edges.length)]
        : random.nextLong() >> (63 - random.nextInt(bits));
  }

  private static double real(Random random) {
    double[] edges = {
      -0.0, 0.0, Double.NaN, Double.longBitsToDouble(-1), 1 / 0.0, -1 / 0.0, Float.MIN_VALUE, 2e23
    };
    return random.nextInt(4) == 0
        ? edges[random.nextInt(edges.length)]
        : Math.scalb(random.nextGaussian(), random.nextInt(80) - 40);
  }
}
