package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and values that are not Writables. */
class SerializationsTest extends AnyKeyTest {
  private static final String PADDING = " ".repeat(400);
  private static final Step OWN_KEYS = job -> job.setSortComparatorClass(NoteOrder.class);

  private static final Step NOTES =
      Plain.lines(
              Note.class,
              Note.class,
              (at, word, out) -> out.write(new Note(word.toString()), Note.of(at.get())))
          .and(job -> job.setReducerClass(NoteSum.class))
          .and(OWN_KEYS);

  @Test
  void javaSerializationOfKeysAndValues() throws Exception {
    Step strings =
        Plain.lines(
                String.class,
                String.class,
                (at, word, out) -> out.write(word.toString(), at + PADDING))
            .and(job -> job.setSortComparatorClass(JavaSerializationComparator.class))
            .and(job -> job.setReducerClass(StringSum.class));
    compareAccelerated(words(), strings);
    compareAccelerated(words(), strings.and(job -> job.setCombinerClass(StringSum.class)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSerializationOfTheJobsOwn(boolean combines) throws Exception {
    compareAccelerated(
        words(), combines ? NOTES.and(job -> job.setCombinerClass(NoteSum.class)) : NOTES);
  }

  @Test
  void eachSettingWorksAlone() throws Exception {
    Scenario given = words().with(NOTES);
    Outcome stock = given.run(job -> {});
    given.run(Step.COLLECTOR).assertSameAs(stock).assertRoutes(Route.SORT);
    given.run(Step.SHUFFLE).assertSameAs(stock).assertRoutes(Route.MERGE);
  }

  @Test
  void onlyTheValuesOrOnlyTheKeys() throws Exception {
    compareAccelerated(
        words(),
        Plain.lines(Text.class, Note.class, (at, word, out) -> out.write(word, Note.of(at.get())))
            .and(job -> job.setReducerClass(NoteSum.class)));
    compareAccelerated(
        words(),
        Plain.lines(
                Note.class,
                LongWritable.class,
                (at, word, out) -> out.write(new Note(word.toString()), at))
            .and(Plain.SUM)
            .and(OWN_KEYS));
  }

  private Scenario words() throws IOException {
    return cramped(
            Samples.prose(1, 4000, 2000).replace(' ', '\n'),
            Samples.prose(2, 4000, 2000).replace(' ', '\n'))
        .with(Step.reducers(2))
        .set(
            CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY,
            String.join(
                ",",
                WritableSerialization.class.getName(),
                JavaSerialization.class.getName(),
                Notes.class.getName()));
  }

  record Note(String text) {
    static Note of(long number) {
      return new Note(number + PADDING);
    }
  }

  /** Its serializer buffers, and flushes after each object, as Avro's does. */
  static final class Notes implements Serialization<Note> {
    @Override
    public boolean accept(Class<?> type) {
      return type == Note.class;
    }

    @Override
    public Serializer<Note> getSerializer(Class<Note> type) {
      return new Serializer<>() {
        private DataOutputStream out;

        @Override
        public void open(OutputStream stream) {
          out = new DataOutputStream(new BufferedOutputStream(stream));
        }

        @Override
        public void serialize(Note note) throws IOException {
          byte[] bytes = note.text.getBytes(UTF_8);
          out.writeInt(bytes.length);
          out.write(bytes);
          out.flush();
        }

        @Override
        public void close() throws IOException {
          out.close();
        }
      };
    }

    @Override
    public Deserializer<Note> getDeserializer(Class<Note> type) {
      return new Deserializer<>() {
        private DataInputStream in;

        @Override
        public void open(InputStream stream) {
          in = new DataInputStream(stream);
        }

        @Override
        public Note deserialize(Note reused) throws IOException {
          return new Note(new String(in.readNBytes(in.readInt()), UTF_8));
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }

  /** Descending by bytes. It is no WritableComparator. */
  static final class NoteOrder implements RawComparator<Note> {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Arrays.compareUnsigned(
          b, bStart + Integer.BYTES, bStart + bLength, a, aStart + Integer.BYTES, aStart + aLength);
    }

    @Override
    public int compare(Note a, Note b) {
      return Arrays.compareUnsigned(b.text.getBytes(UTF_8), a.text.getBytes(UTF_8));
    }
  }

  static final class NoteSum extends Reducer<Object, Note, Object, Note> {
    @Override
    protected void reduce(Object key, Iterable<Note> numbers, Context out)
        throws IOException, InterruptedException {
      long sum = 0;
      for (Note number : numbers) {
        sum += Long.parseLong(number.text.trim());
      }
      out.write(key, Note.of(sum));
    }
  }

  static final class StringSum extends Reducer<String, String, String, String> {
    @Override
    protected void reduce(String key, Iterable<String> numbers, Context out)
        throws IOException, InterruptedException {
      long sum = 0;
      for (String number : numbers) {
        sum += Long.parseLong(number.trim());
      }
      out.write(key, sum + PADDING);
    }
  }
}
