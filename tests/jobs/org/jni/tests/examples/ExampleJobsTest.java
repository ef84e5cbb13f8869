package org.jni.tests.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Job;
import org.jni.bench.RunJob;
import org.jni.bench.data.Shape;
import org.jni.bench.peers.Peer;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each example job, run by the launcher over files as people save them, writes what its Java twin
 * writes for the same lines in one plain file.
 */
class ExampleJobsTest {
  private static final Path LAUNCHER =
      Path.of(System.getProperty("test.package"), "bin/hadoop-jni");
  private static final int REDUCERS = 3;

  /** "café" in Latin-1, then "中文" in GBK. */
  private static final String NOT_UTF_8 = "caf\u00E9\u00D6\u00D0\u00CE\u00C4";

  @TempDir Path folder;

  private final List<String> settings =
      new ArrayList<>(List.of("mapreduce.job.reduces=" + REDUCERS));

  @Test
  void grep() throws Exception {
    settings.add("grep.pattern=^2026|[A-Z][a-z]+|@example\\.com");
    List<String> lines = generate(Shape.MESSAGES, 200_000);
    lines.add("Before " + NOT_UTF_8 + " After");
    assertEquals(twin(Peer.GREP, List.of(lines)), rust("grep", List.of(lines)));
  }

  @Test
  void jsonStats() throws Exception {
    settings.addAll(List.of("json.group=product", "json.value=amount"));
    List<String> lines = generate(Shape.JSON, 200_000);
    lines.add("{\"amount\": -2e3, \"product\": \"caf\\u00e9 \\\"\\ud83d\\ude00\\\"\"}");
    lines.add("{\"product\": 404, \"amount\": 12345678901}");
    lines.add("{\"product\": \"free\", \"amount\": null}");
    lines.add("{\"product\": \"a\\tb\\nc\\\\\", \"amount\": 0.1, \"x\": [NaN, \"\\ud83d\"]}");
    for (String amount : List.of("1772359200123456789", "0.1", "0.2", "-1.5e-60", "1E+300")) {
      lines.add("{\"product\": \"exact\", \"amount\": " + amount + "}");
    }
    assertEquals(twin(Peer.JSON_STATS, List.of(lines)), rust("json-stats", List.of(lines)));
  }

  @Test
  void jsonStatsSkipsDamagedLinesOnlyWhenAllowed() throws Exception {
    settings.addAll(List.of("json.group=product", "json.value=amount"));
    List<String> lines = generate(Shape.DAMAGED_JSON, 20_000);
    lines.add("{\"product\": \"" + NOT_UTF_8 + "\", \"amount\": 1}");

    Path input = Saving.PLAIN.save(lines, folder.resolve("damaged"));
    String refusal = launch("json-stats", List.of(input), folder.resolve("refused")).failed();
    Command.assertContains(refusal, "PLAIN.txt", lines.get(0).length() + 1, "src/json_stats");

    settings.add("rust.bad.records.limit=1");
    assertEquals(
        twin(Peer.JSON_STATS_SKIPPING, List.of(lines)), rust("json-stats", List.of(lines)));
  }

  @Test
  void sessions() throws Exception {
    // The log covers five minutes, so a short gap gives clients several visits.
    settings.add("sessions.gap.seconds=60");
    List<String> lines = generate(Shape.ACCESS_LOG, 800_000);
    lines.add("::1 - - [31/Dec/1969:18:59:30 -0500] \"GET /" + NOT_UTF_8 + " HTTP/1.1\" 404 0");
    lines.add("::1 - - [01/Jan/1970:00:00:30 +0000] \"GET / HTTP/1.1\" 200 1");
    Stream.of(
            "shop.example:443 192.0.2.1 - -",
            "shop.example:443 pc.example - -",
            "192.0.2.1 shop.example -",
            "192.0.2.1, 10.0.0.9 - -",
            "\0\0\0" + "192.0.2.1 - backup[bot]",
            "192.0.2.1:5001 - -",
            "[2001:db8::1]:5001 - -",
            "")
        .forEach(start -> lines.add(start + " [01/Mar/2026:10:00:00 +0000] 192.0.2.2"));
    List<List<String>> parts = rust("sessions", List.of(lines));
    assertEquals(twin(Peer.SESSIONS, List.of(lines)), parts);
    assertTrue(parts.stream().anyMatch(part -> part.contains("::1\t1969-12-31T23:59:30Z\t60\t2")));
  }

  @Test
  void join() throws Exception {
    List<String> customers = generate(Shape.CUSTOMERS, 15_000);
    List<String> orders = generate(Shape.ORDERS, 200_000);
    customers.addAll(List.of(NOT_UTF_8 + "\tone", NOT_UTF_8 + "\ttwo", "nul\0key\t" + NOT_UTF_8));
    orders.addAll(List.of(NOT_UTF_8 + "\tthree", NOT_UTF_8, "nul\0key\tfour", "nul\tfive"));
    customers.addAll(List.of("\\N\tnobody", "\"q\"\t\"a \"\"b\"\"\"\t1"));
    orders.addAll(List.of("\\N\tnothing", " q \t\"six\"\t7\" nail"));
    List<List<String>> inputs = List.of(customers, orders);
    assertEquals(sorted(twin(Peer.JOIN, inputs)), sorted(rust("join", inputs)));
  }

  @Test
  void mask() throws Exception {
    List<String> lines = generate(Shape.MESSAGES, 200_000);
    // Pieces in random order put secrets beside, and inside, each other.
    String[] pieces =
        ("4111111111111111|4111 1111 1111"
             + " 1111|3782-822463-10005|2223|5555|6011|35|30|0.|1772359200123| | |"
             + " |-|.|/|_|:|%20|%22|\u00A0|\\u0022|\"|'|anna|josé|用户|@|%40|@example.org|@bücher.example")
            .split("\\|");
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String line = random.ints(8, 0, pieces.length).mapToObj(n -> pieces[n]).collect(joining());
      lines.add(new String(line.getBytes(UTF_8), ISO_8859_1));
    }
    Path input = Saving.PLAIN.save(lines, folder.resolve("plain"));
    Path java = run(Peer.MASK, List.of(input)).resolve("part-m-00000");
    Path rust = callStockLibrary(Peer.MASK_CALLING_RUST, input).resolve("part-m-00000");
    assertIterableEquals(Files.readAllLines(java), Files.readAllLines(rust));
    List<String> generated = Files.readAllLines(rust).subList(0, 1_000);
    Command.assertContains(String.join("\n", generated), "[card]", "[email]");
  }

  /** The order of a key's values is open, and a join's lines follow it. */
  private static List<List<String>> sorted(List<List<String>> parts) {
    return parts.stream().map(part -> part.stream().sorted().toList()).toList();
  }

  private List<String> generate(Shape shape, int bytes) throws IOException {
    Path generated = folder.resolve(shape.name());
    shape.write(generated, bytes);
    return new ArrayList<>(Files.readAllLines(generated.resolve("000"), ISO_8859_1));
  }

  private List<List<String>> twin(Peer peer, List<List<String>> inputs) throws Exception {
    List<Path> paths = new ArrayList<>();
    for (List<String> lines : inputs) {
      paths.add(Saving.PLAIN.save(lines, folder.resolve("plain" + paths.size())));
    }
    return parts(run(peer, paths));
  }

  private Path run(Peer peer, List<Path> inputs) throws Exception {
    Path output = folder.resolve(peer.name());
    List<Path> paths = new ArrayList<>(inputs);
    paths.add(output);

    Job job = Job.getInstance();
    job.getConfiguration().set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 10);
    settings.stream()
        .map(s -> s.split("=", 2))
        .forEach(s -> job.getConfiguration().set(s[0], s[1]));
    Stream<org.apache.hadoop.fs.Path> hadoopPaths =
        paths.stream().map(path -> new org.apache.hadoop.fs.Path(path.toUri()));
    RunJob.configure(job, "JAVA", peer.name(), hadoopPaths.toList());
    assertTrue(job.waitForCompletion(false));
    return output;
  }

  private List<List<String>> rust(String job, List<List<String>> inputs) throws Exception {
    List<Path> paths = new ArrayList<>();
    for (List<String> lines : inputs) {
      paths.add(Saving.inEveryWay(lines, folder.resolve("my input, no. " + paths.size())));
    }
    Path output = folder.resolve("my output");
    String summary = launch(job, paths, output).succeeded();
    Command.assertContains(summary, "BLOCK_READ_TASKS", "NATIVE_SORT_TASKS", "RAW_REDUCE_TASKS");
    return parts(output);
  }

  private Path callStockLibrary(Peer peer, Path input) throws Exception {
    Path output = folder.resolve(peer.name());
    Path library = Path.of(System.getProperty("test.library.stock"));
    new Command(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "-Djava.library.path=" + library.getParent()),
            List.of(RunJob.class.getName(), "-D", "hadoop.tmp.dir=" + folder.resolve("tmp")),
            List.of("-D", Job.COMPLETION_POLL_INTERVAL_KEY + "=10", "JAVA", peer, input, output))
        .run()
        .succeeded();
    return output;
  }

  private Command.Result launch(String job, List<Path> inputs, Path output) throws Exception {
    List<String> options = settings.stream().flatMap(setting -> Stream.of("-D", setting)).toList();
    return new Command(LAUNCHER, "run", options, job, inputs, output).run();
  }

  private static List<List<String>> parts(Path output) throws IOException {
    List<List<String>> parts = new ArrayList<>();
    for (int i = 0; i < REDUCERS; i++) {
      String text = Files.readString(output.resolve("part-r-0000" + i), ISO_8859_1);
      assertFalse(text.isEmpty());
      parts.add(List.of(text.split("\n")));
    }
    return parts;
  }
}
