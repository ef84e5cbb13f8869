package org.jni.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws speed-ups in SVG, as bars that leave 1x along a logarithmic axis. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int MARGIN = 16;
  private static final int AXIS_LEFT = 450;
  private static final int AXIS_RIGHT = WIDTH - 60;
  private static final int TOP = 56;
  private static final int ROW = 20;
  private static final int BAR = 12;
  private static final String FASTER = "#b7410e";
  private static final String SLOWER = "#6e7781";

  private final StringBuilder svg = new StringBuilder();
  private final int lowestPower;
  private final int highestPower;

  private Chart(List<Results.Row> rows) {
    var powers = rows.stream().mapToDouble(row -> log2(row.result().speedup())).summaryStatistics();
    lowestPower = (int) Math.floor(Math.min(0, powers.getMin()));
    highestPower = (int) Math.ceil(Math.max(2, powers.getMax()));
  }

  /** Draws each section's rows under its heading, in the map's order. */
  static String of(Map<String, List<Results.Row>> sections) {
    List<Results.Row> all = sections.values().stream().flatMap(List::stream).toList();
    Chart chart = new Chart(all);
    int bottom = TOP + ROW * (all.size() + sections.size()) + ROW / 2 * sections.size();
    chart.frame(bottom);
    int y = TOP;
    for (Map.Entry<String, List<Results.Row>> section : sections.entrySet()) {
      y += ROW;
      chart.label(MARGIN, y, "font-weight='bold'", section.getKey());
      for (Results.Row row : section.getValue()) {
        y += ROW;
        chart.bar(row, y);
      }
      y += ROW / 2;
    }
    return chart.svg + "</svg>\n";
  }

  private void frame(int bottom) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12' fill='#1f2328'>",
        WIDTH, bottom + MARGIN);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    label(MARGIN, 26, "font-size='15' font-weight='bold'", "Whole-job speed-up over Java");
    label(MARGIN, 44, "fill='#59636e'", "Wall time, JVM start included. Logarithmic scale.");
    for (int power = lowestPower; power <= highestPower; power++) {
      double ratio = Math.pow(2, power);
      String colour = power == 0 ? "#1f2328" : "#d8dee4";
      add("<path d='M%.1f %d V%d' stroke='%s'/>", x(ratio), TOP, bottom, colour);
      String tick = power < 0 ? ratio + "x" : (int) ratio + "x";
      label(x(ratio), TOP - 6, "text-anchor='middle' fill='#59636e'", tick);
    }
  }

  private void bar(Results.Row row, int y) {
    double speedup = row.result().speedup();
    double left = x(Math.min(1, speedup));
    double right = x(Math.max(1, speedup));
    String against = row.comparison().against();
    label(
        2 * MARGIN,
        y,
        "",
        row.comparison().title() + (against.equals("Java") ? "" : " vs " + against));
    add(
        "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>",
        left, y - BAR + 2, right - left, BAR, speedup < 1 ? SLOWER : FASTER);
    label(
        right + 5, y, "stroke='white' stroke-width='4' paint-order='stroke'", Units.ratio(speedup));
  }

  private double x(double ratio) {
    double share = (log2(ratio) - lowestPower) / (highestPower - lowestPower);
    return AXIS_LEFT + share * (AXIS_RIGHT - AXIS_LEFT);
  }

  private void label(double x, int y, String style, String text) {
    String escaped = text.replace("`", "").replace("&", "&amp;").replace("<", "&lt;");
    add("<text x='%.1f' y='%d' %s>%s</text>", x, y, style, escaped);
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
