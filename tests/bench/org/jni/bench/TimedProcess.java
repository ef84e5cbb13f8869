package org.jni.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A finished command. GNU time counts the CPU time of its child processes too. */
record TimedProcess(double seconds, double cpuSeconds, long peakBytes, List<String> printed) {
  private static final int LINES_SHOWN = 15;

  static TimedProcess run(List<String> command, Path folder)
      throws IOException, InterruptedException {
    Path usage = folder.resolve("usage");
    Path log = folder.resolve("log");
    List<String> timed = new ArrayList<>(List.of("time", "-f", "%U %S %M", "-o", usage.toString()));
    timed.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(timed).directory(folder.toFile());
    builder.redirectErrorStream(true).redirectOutput(log.toFile());

    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;

    List<String> printed = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
    if (status != 0) {
      List<String> first = printed.subList(0, Math.min(LINES_SHOWN, printed.size()));
      throw new IOException("exit status " + status + "\n" + String.join("\n", first));
    }
    String[] fields = Files.readString(usage).trim().split(" ");
    double cpuSeconds = Double.parseDouble(fields[0]) + Double.parseDouble(fields[1]);
    return new TimedProcess(seconds, cpuSeconds, Long.parseLong(fields[2]) << 10, printed);
  }
}
