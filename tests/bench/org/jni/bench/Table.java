package org.jni.bench;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays results out in Markdown, aligned so that a terminal shows them well too. */
final class Table {
  private record Column(String heading, boolean numeric, Function<Results.Row, String> cell) {}

  private static final Column JOB = text("Job", Comparison::title);
  private static final Column AGAINST = text("Against", Comparison::against);
  private static final Column INPUT = number("Input", r -> Units.size(r.subject().inputBytes()));
  private static final Column WALL = pair("Wall, s", sample -> Units.digits(sample.seconds()));
  private static final Column SPEEDUP = number("Speed-up", r -> Units.ratio(r.speedup()));
  private static final Column TARGET = new Column("Target", true, Table::target);
  private static final Column FLOOR =
      number("Floor, s", r -> r.floor() == null ? "" : Units.digits(r.floor().seconds()));
  private static final Column CPU = pair("CPU, s", sample -> Units.digits(sample.cpuSeconds()));
  private static final Column PEAK = pair("Peak, MiB", s -> Units.mebibytes(s.memoryBytes()));

  private Table() {}

  static String of(Group group, List<Results.Row> rows) {
    List<List<String>> columns =
        columns(group.layout()).stream()
            .filter(column -> rows.stream().map(column.cell).anyMatch(cell -> !cell.isEmpty()))
            .map(column -> cells(column, rows))
            .toList();
    return IntStream.range(0, rows.size() + 2)
        .mapToObj(line -> columns.stream().map(cells -> cells.get(line)))
        .map(cells -> cells.collect(Collectors.joining(" | ", "| ", " |\n")))
        .collect(Collectors.joining());
  }

  private static List<Column> columns(Group.Layout layout) {
    return switch (layout) {
      case JOBS -> List.of(JOB, AGAINST, INPUT, WALL, SPEEDUP, TARGET, FLOOR, CPU, PEAK);
      case CLUSTER ->
          List.of(
              JOB,
              AGAINST,
              INPUT,
              WALL,
              SPEEDUP,
              TARGET,
              pair("Containers, s", sample -> Long.toString(Math.round(sample.cpuSeconds()))));
      case GROWTH ->
          List.of(
              JOB,
              pair("Input", sample -> Units.size(sample.inputBytes())),
              WALL,
              number("Growth", r -> Units.ratio(1 / r.speedup())),
              number("Growth above the floor", Table::growthAboveFloor),
              number("Peak above the floor, MiB", Table::peaksAboveFloor));
      case CALLS ->
          List.of(
              text("Call", Comparison::title),
              AGAINST,
              pair("Time", sample -> Units.time(sample.seconds())),
              SPEEDUP,
              TARGET,
              pair("Allocated, bytes", sample -> Long.toString(Math.round(sample.memoryBytes()))));
    };
  }

  private static String target(Results.Row row) {
    double target = row.comparison().target();
    if (target == 0) {
      return "";
    }
    String figure = BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
    return figure + (row.result().speedup() >= target ? "x, met" : "x, missed");
  }

  private static String growthAboveFloor(Result result) {
    double floor = result.floor().seconds();
    return Units.ratio(
        (result.subject().seconds() - floor) / (result.baseline().seconds() - floor));
  }

  private static String peaksAboveFloor(Result result) {
    return both(result, s -> Units.mebibytes(s.memoryBytes() - result.floor().memoryBytes()));
  }

  private static List<String> cells(Column column, List<Results.Row> rows) {
    List<String> cells = new ArrayList<>(List.of(column.heading));
    rows.stream().map(column.cell).forEach(cells::add);
    int width = cells.stream().mapToInt(String::length).max().orElseThrow();
    cells.replaceAll(cell -> String.format("%" + (column.numeric ? width : -width) + "s", cell));
    cells.add(1, "-".repeat(width - 1) + (column.numeric ? ":" : "-"));
    return cells;
  }

  private static Column text(String heading, Function<Comparison, String> cell) {
    return new Column(heading, false, row -> cell.apply(row.comparison()));
  }

  private static Column number(String heading, Function<Result, String> cell) {
    return new Column(heading, true, row -> cell.apply(row.result()));
  }

  private static Column pair(String heading, Function<Sample, String> cell) {
    return number(heading, result -> both(result, cell));
  }

  private static String both(Result result, Function<Sample, String> cell) {
    return cell.apply(result.subject()) + " / " + cell.apply(result.baseline());
  }
}
