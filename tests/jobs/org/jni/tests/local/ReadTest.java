package org.jni.tests.local;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.jni.tests.local.Route.READ;
import static org.jni.tests.local.Route.WRITE;
import static org.jni.tests.local.Step.reducers;
import static org.jni.tests.local.Step.rust;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.jni.RustException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Rust mapper gets the records that Hadoop's readers give, on the direct and general routes. */
class ReadTest extends LocalTest {
  private static final String MIXED = "\uFEFFa\r\nb\rc\na";
  private static final Step LINES = rust("lines");

  @Test
  void linesAndOffsetsAreLineRecordReadersAtEverySplitSize() throws Exception {
    for (int size = 1; size <= 11; size++) {
      given(MIXED)
          .set(FileInputFormat.SPLIT_MAXSIZE, size)
          .compare(Plain.COPY, LINES)
          .assertRoutes(READ, WRITE);
    }
    given(MIXED)
        .set(FileInputFormat.SPLIT_MAXSIZE, 2)
        .run(rust("wordcount"))
        .assertText("a\t2\nb\t1\nc\t1\n");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void soAreThoseOfRandomFiles(int splitSize) throws Exception {
    String[] pieces = {"\r", "\n", "\r\n", "\uFEFF", "a", "bc"};
    Random random = new Random(splitSize);
    Scenario given = given().set(FileInputFormat.SPLIT_MAXSIZE, splitSize);
    for (int file = 0; file < 2 + splitSize; file++) {
      given.file(
          "text" + file,
          random.ints(8, 0, pieces.length).mapToObj(at -> pieces[at]).reduce("", String::concat));
    }
    given.compare(Plain.COPY, LINES).assertRoutes(READ, WRITE);
  }

  @Test
  void emptyFilesAndBareMarks() throws Exception {
    Outcome outcome =
        given("", "\uFEFF", "\uFEFF\n\uFEFF", "\n", "\r\r\n\n\r").compare(Plain.COPY, LINES);
    assertEquals(5, outcome.tasks(READ));
  }

  /** Blocks are a power of two in size, so one of these CRLFs is cut by the end of the first. */
  @Test
  void linesLongerThanABlockAndTerminatorsAcrossBlocks() throws Exception {
    given("a" + "\r\n".repeat(70_000), "x".repeat(700_000) + "\r\n" + "y".repeat(300_000))
        .set(FileInputFormat.SPLIT_MAXSIZE, 300_000)
        .compare(Plain.COPY, LINES)
        .assertRoutes(READ, WRITE);
  }

  @Test
  void countsTheBytesOfItsFiles() throws Exception {
    Scenario given = given(Samples.prose(1, 50_000, 100)).file("more.gz", MIXED);
    given
        .run(LINES)
        .assertCountersAs(given.run(Plain.COPY), List.of(FileInputFormatCounter.BYTES_READ));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "GZ", "deflate", "snappy", "lz4"})
  void compressedFilesAreReadInBlocks(String suffix) throws Exception {
    given()
        .file("text." + suffix, MIXED + Samples.prose(2, 30_000, 1000))
        .set(FileInputFormat.SPLIT_MAXSIZE, 1000)
        .compare(Plain.COPY, LINES)
        .assertRoutes(READ, WRITE);
  }

  @Test
  void aLineMaySpanTheMembersOfAGzipFile() throws Exception {
    Scenario given =
        given().file("text.gz", "one\ntw").file("_empty.gz", "").file("_rest.gz", "o\n");
    for (String member : List.of("_empty.gz", "_rest.gz")) {
      Files.write(
          given.local("text.gz"),
          Files.readAllBytes(given.local(member)),
          StandardOpenOption.APPEND);
    }
    given.compare(Plain.COPY, LINES).assertText("0\tone\n4\ttwo\n");
  }

  @Test
  void whatRustCannotMatchTakesTheGeneralRoute() throws Exception {
    String text = "one\n\ntwo and a long tail\n\n\nthree";
    given()
        .file("text.bz2", Samples.prose(3, 5000, 1000))
        .set(FileInputFormat.SPLIT_MAXSIZE, 5000)
        .compare(Plain.COPY, LINES)
        .assertRoutes(WRITE);
    given(text)
        .set("textinputformat.record.delimiter", "and")
        .compare(Plain.COPY, LINES)
        .assertRoutes(WRITE);
    given(text)
        .set(LineRecordReader.MAX_LINE_LENGTH, 8)
        .compare(Plain.COPY, LINES)
        .assertRoutes(WRITE);
    given(text).with(format(NLineInputFormat.class)).compare(Plain.COPY, LINES).assertRoutes(WRITE);
  }

  @Test
  void aMapperMayIgnoreTheKeysOfAnyFormat() throws Exception {
    given("a\tb\nc\n")
        .with(format(KeyValueTextInputFormat.class))
        .compare(
            Plain.<Text, Text>mapper((key, value, out) -> out.write(NullWritable.get(), value))
                .and(reducers(0)),
            rust("values"))
        .assertText("b\n\n");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {TextInputFormat.class, NLineInputFormat.class, CombineTextInputFormat.class})
  void aMapperKnowsTheFileOfEachRecord(Class<?> format) throws Exception {
    given("a\nc", "b")
        .with(format(format))
        .run(rust("origins"))
        .assertText("a\ttext0\nb\ttext1\nc\ttext0\n");
  }

  @Test
  void aReusedWritableShowsOnlyItsCurrentBytes() throws Exception {
    given()
        .records(
            "records",
            Text.class,
            BytesWritable.class,
            file -> {
              for (String line : List.of("abcdefghij", "xy", "")) {
                file.append(new Text(line), new BytesWritable(Samples.bytes(line)));
              }
            })
        .run(rust("lengths"))
        .assertText("10\t10\n2\t2\n0\t0\n");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        TextInputFormat.class,
        NLineInputFormat.class,
        CombineTextInputFormat.class,
        KeyValueTextInputFormat.class
      })
  void utf16IsRefusedByName(Class<?> format) throws Exception {
    given("fine")
        .file("little", "\uFEFFa\r\nb".getBytes(UTF_16LE))
        .with(format(format))
        .run(rust("values").and(reducers(1)))
        .assertFailed("/little", "UTF-16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"big", "big.gz", "big.bz2"})
  void soIsBigEndianAndCompressedUtf16(String name) throws Exception {
    given()
        .file(name, "\uFEFFa\nb".getBytes(UTF_16BE))
        .run(LINES)
        .assertFailed("/" + name, "UTF-16");
  }

  @Test
  void theMarkOfUtf16IsDataAnywhereElse() throws Exception {
    Scenario given =
        given()
            .file("text", Samples.bytes("a\n\u00FF\u00FEb\n"))
            .set(FileInputFormat.SPLIT_MAXSIZE, 1);
    given.compare(Plain.COPY, LINES).assertRoutes(READ, WRITE);
    given.with(format(NLineInputFormat.class)).compare(Plain.COPY, LINES).assertRoutes(WRITE);
  }

  @ParameterizedTest
  @ValueSource(classes = {TextInputFormat.class, CombineTextInputFormat.class})
  void aTruncatedFileFailsWithHadoopsOwnException(Class<?> format) throws Exception {
    Scenario given = given().file("text.gz", Samples.prose(4, 100_000, 1000));
    cutInHalf(given.local("text.gz"));
    Outcome outcome =
        given.with(format(format)).set("rust.bad.records.limit", 5).run(rust("wordcount"));
    assertFalse(outcome.assertFailed("EOFException").failure instanceof RustException);
  }

  @Test
  void aReadErrorIsNotTheEndOfTheInput() throws Exception {
    Scenario given = given();
    try (var out =
        given.input("text").getFileSystem(Fixtures.settings()).create(given.input("text"))) {
      out.writeBytes("a line\n".repeat(50_000));
    }
    Files.writeString(given.local("text"), "a line\n".repeat(49_999) + "rotten\n");
    given.run(rust("wordcount")).assertFailed("ChecksumException");
  }

  private static Step format(Class<?> format) {
    return Step.set("mapreduce.job.inputformat.class", format.getName());
  }

  private static void cutInHalf(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
  }
}
