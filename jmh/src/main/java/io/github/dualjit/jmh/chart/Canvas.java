package io.github.dualjit.jmh.chart;

import java.util.Collection;
import java.util.Locale;

/** An SVG drawing with a title and a legend, on white so that it reads on a dark page too. */
final class Canvas {
  static final int WIDTH = 820;
  static final int RIGHT = WIDTH - 40;
  static final int TOP = 70;
  static final String GRID = "#e2e2e2";

  private final StringBuilder svg = new StringBuilder();

  Canvas(String title, int height, Collection<Series> legend) {
    svg.append(
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" \
            viewBox="0 0 %1$d %2$d" font-family="sans-serif" font-size="13" fill="#222">
            <title>%3$s</title>
            <rect width="%1$d" height="%2$d" fill="white"/>
            <text x="20" y="27" font-size="16" font-weight="bold">%3$s</text>
            """,
            WIDTH,
            height,
            escape(title)));
    double x = 26;
    for (Series series : legend) {
      marker(series, x, 49);
      text(series.label, x + 12, 53.5, "start");
      x += 42 + 7 * series.label.length();
    }
  }

  void text(String text, double x, double y, String anchor) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
            x,
            y,
            anchor,
            escape(text)));
  }

  void uprightText(String text, double x, double y) {
    svg.append("<g transform=\"rotate(-90)\">");
    text(text, -y, x, "middle");
    svg.append("</g>\n");
  }

  void line(double x1, double y1, double x2, double y2, String colour, double width) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"%.1f\"/>\n",
            x1,
            y1,
            x2,
            y2,
            colour,
            width));
  }

  void marker(Series series, double x, double y) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<path d=\"M%.1f %.1f%s\" fill=\"%s\"/>\n",
            x,
            y,
            series.shape,
            series.colour));
  }

  /** Draws the grid, numbers and name of a horizontal axis. */
  void bottomAxis(Axis axis, String name, double bottom) {
    for (var tick : axis.ticks()) {
      double x = axis.pixel(tick.doubleValue());
      line(x, TOP, x, bottom, GRID, 1);
      text(Axis.label(tick), x, bottom + 18, "middle");
    }
    text(name, (axis.from() + axis.to()) / 2, bottom + 40, "middle");
  }

  String finish() {
    return svg + "</svg>\n";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
