package io.pagewise.bench;

import java.util.List;
import java.util.Map;

/// Draws times as dots on a logarithmic axis, in SVG: a row for each case, a mark for each engine.
final class DotChart {
  private static final int WIDTH = 760;
  private static final int LEFT = 60;
  private static final int TOP = 70;
  private static final int ROW_HEIGHT = 20;
  private static final int DECADES = 4;
  private static final List<String> COLOURS = List.of("#666666", "#0072b2", "#009e73", "#d55e00");

  /// Each engine has a shape of its own too, for readers who cannot tell the colours apart.
  private static final List<String> SHAPES =
      List.of(
          "m-4-4h8v8h-8z",
          "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
          "m0-6l6 6-6 6-6-6z",
          "m0-5l5 10h-10z");

  private DotChart() {}

  static String draw(String title, List<String> engines, Map<String, double[]> millis) {
    int bottom = TOP + millis.size() * ROW_HEIGHT;
    var svg = new StringBuilder();
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>\n"
            .formatted(WIDTH, bottom + 24));
    svg.append("<rect width='100%' height='100%' fill='white'/>\n")
        .append(text(LEFT, 20, "start", title));
    for (int engine = 0; engine < engines.size(); engine++) {
      svg.append(mark(engine, LEFT + 5 + engine * 170, 40))
          .append(text(LEFT + 16 + engine * 170, 44, "start", engines.get(engine)));
    }
    for (int decade = 0; decade <= DECADES; decade++) {
      int x = position(Math.pow(10, decade));
      svg.append(line(x, TOP - 12, x, bottom - 6))
          .append(text(x, bottom + 10, "middle", (int) Math.pow(10, decade) + " ms"));
    }
    int y = TOP;
    for (Map.Entry<String, double[]> row : millis.entrySet()) {
      svg.append(line(LEFT, y, position(Double.MAX_VALUE), y))
          .append(text(LEFT - 10, y + 4, "end", row.getKey()));
      for (int engine = 0; engine < engines.size(); engine++) {
        svg.append(mark(engine, position(row.getValue()[engine]), y));
      }
      y += ROW_HEIGHT;
    }
    return svg.append("</svg>\n").toString();
  }

  private static int position(double millis) {
    return LEFT
        + (int) (Math.clamp(Math.log10(millis), 0, DECADES) / DECADES * (WIDTH - LEFT - 40));
  }

  private static String mark(int engine, int x, int y) {
    return "<path d='M%d %d%s' fill='%s'/>\n"
        .formatted(x, y, SHAPES.get(engine), COLOURS.get(engine));
  }

  private static String line(int fromX, int fromY, int toX, int toY) {
    return "<path d='M%d %dL%d %d' stroke='#e2e2e2'/>\n".formatted(fromX, fromY, toX, toY);
  }

  private static String text(int x, int y, String anchor, String text) {
    return "<text x='%d' y='%d' text-anchor='%s'>%s</text>\n".formatted(x, y, anchor, text);
  }
}
