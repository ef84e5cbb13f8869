package org.jni.bench.peers;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Word count tuned for speed: the mapper scans eight bytes at a time and counts in a hash table of
 * bytes, with no String and no garbage. Each word reaches Hadoop's sort once a split.
 */
final class TunedWordCount extends Mapper<LongWritable, Text, Text, IntWritable> {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long DELIMITERS =
      1L << ' ' | 1L << '\t' | 1L << '\n' | 1L << '\r' | 1L << '\f';
  private static final long EACH_BYTE = 0x0101010101010101L;

  // A slot holds a word of up to 15 bytes and its length in two longs, and the count in a third,
  // so a lookup follows no pointer. The rare longer words go to a HashMap.
  private static final int SLOT = 3;
  private static final int LONGEST_INLINE = 15;
  private static final int SLOT_BITS = 21;
  private static final int MOST_WORDS = (1 << SLOT_BITS) / 4 * 3;

  /** Words wait in a queue, so that the cache misses of their lookups overlap. */
  private static final int QUEUE_WORDS = 256;

  private final long[] table = new long[SLOT << SLOT_BITS];
  private final long[] queue = new long[2 * QUEUE_WORDS];
  private final Map<Text, int[]> longWords = new HashMap<>();
  private final Text word = new Text();
  private final IntWritable count = new IntWritable();
  private int queued;
  private int words;

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    int length = line.getLength();
    byte[] bytes = padded(line);
    for (int start = 0; start < length; ) {
      int end = wordEnd(bytes, start);
      if (end - start > LONGEST_INLINE) {
        countLong(bytes, start, end - start);
      } else if (end > start) {
        enqueue(bytes, start, end - start);
      }
      if (words >= MOST_WORDS) {
        emitAll(context);
      }
      start = end + 1;
    }
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    countQueued();
    emitAll(context);
  }

  /** The line's bytes, then a space that ends the last word, then room for whole longs. */
  private static byte[] padded(Text line) {
    int length = line.getLength();
    if (line.getBytes().length < length + 2 * Long.BYTES) {
      line.append(new byte[2 * Long.BYTES], 0, 2 * Long.BYTES);
    }
    line.getBytes()[length] = ' ';
    return line.getBytes();
  }

  private static int wordEnd(byte[] bytes, int from) {
    for (int at = from; ; ) {
      long eight = (long) LONGS.get(bytes, at);
      long spaceOrLower = (eight - (' ' + 1) * EACH_BYTE) & ~eight & 0x80 * EACH_BYTE;
      at += Long.numberOfTrailingZeros(spaceOrLower) >>> 3;
      if (spaceOrLower != 0) {
        if ((DELIMITERS >>> bytes[at] & 1) != 0) {
          return at;
        }
        at++;
      }
    }
  }

  private void enqueue(byte[] bytes, int start, int length) {
    // Branch-free masks: word lengths are too random for the branch predictor.
    long pastEight = (7 - length) >> 31;
    long partial = (1L << 8 * length) - 1;
    queue[queued++] = (long) LONGS.get(bytes, start) & (partial | pastEight);
    queue[queued++] =
        (long) LONGS.get(bytes, start + 8) & partial & pastEight | (long) length << 56;
    if (queued == queue.length) {
      countQueued();
    }
  }

  private void countQueued() {
    for (int i = 0; i < queued; i += 2) {
      long head = queue[i];
      long tail = queue[i + 1];
      long hash = (head ^ Long.rotateLeft(tail * 0xBF58476D1CE4E5B9L, 32)) * 0x9E3779B97F4A7C15L;
      int slot = SLOT * (int) (hash >>> 64 - SLOT_BITS);
      while (table[slot] != head || table[slot + 1] != tail) {
        if (table[slot + 1] == 0) {
          table[slot] = head;
          table[slot + 1] = tail;
          words++;
        } else {
          slot = slot + SLOT == table.length ? 0 : slot + SLOT;
        }
      }
      table[slot + 2]++;
    }
    queued = 0;
  }

  private void countLong(byte[] bytes, int start, int length) {
    word.set(bytes, start, length);
    int[] seen = longWords.get(word);
    if (seen == null) {
      longWords.put(new Text(word), new int[] {1});
      words++;
    } else {
      seen[0]++;
    }
  }

  private void emitAll(Context context) throws IOException, InterruptedException {
    byte[] bytes = new byte[2 * Long.BYTES];
    for (int slot = 0; slot < table.length; slot += SLOT) {
      if (table[slot + 1] != 0) {
        LONGS.set(bytes, 0, table[slot]);
        LONGS.set(bytes, Long.BYTES, table[slot + 1]);
        word.set(bytes, 0, bytes[LONGEST_INLINE]);
        count.set(Math.toIntExact(table[slot + 2]));
        context.write(word, count);
      }
    }
    for (Map.Entry<Text, int[]> entry : longWords.entrySet()) {
      count.set(entry.getValue()[0]);
      context.write(entry.getKey(), count);
    }
    Arrays.fill(table, 0);
    longWords.clear();
    words = 0;
  }
}
