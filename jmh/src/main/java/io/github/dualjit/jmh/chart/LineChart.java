package io.github.dualjit.jmh.chart;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Lines through measured points. */
public final class LineChart {
  private static final int LEFT = 90;
  private static final int BOTTOM = 350;

  private record Point(double x, double y) {}

  private final String title;
  private final String xName;
  private final String yName;
  private final Map<Series, List<Point>> lines = new EnumMap<>(Series.class);

  public LineChart(String title, String xName, String yName) {
    this.title = title;
    this.xName = xName;
    this.yName = yName;
  }

  /** Adds a line's next point, if it was measured. */
  public void add(Series series, double x, double y) {
    if (y > 0) {
      lines.computeIfAbsent(series, unused -> new ArrayList<>()).add(new Point(x, y));
    }
  }

  /** Returns the drawing, or nothing if there are no points. */
  public String svg() {
    if (lines.isEmpty()) {
      return "";
    }
    List<Point> all = lines.values().stream().flatMap(List::stream).toList();
    Axis across = Axis.covering(all.stream().mapToDouble(Point::x), LEFT, Canvas.RIGHT);
    Axis up = Axis.covering(all.stream().mapToDouble(Point::y), BOTTOM, Canvas.TOP);
    Canvas canvas = new Canvas(title, BOTTOM + 56, lines.keySet());
    canvas.bottomAxis(across, xName, BOTTOM);
    canvas.uprightText(yName, 28, (BOTTOM + Canvas.TOP) / 2.0);
    for (var tick : up.ticks()) {
      double y = up.pixel(tick.doubleValue());
      canvas.line(LEFT, y, Canvas.RIGHT, y, Canvas.GRID, 1);
      canvas.text(Axis.label(tick), LEFT - 10, y + 4.5, "end");
    }
    lines.forEach(
        (series, points) -> {
          Point last = points.get(0);
          for (Point point : points) {
            double x = across.pixel(point.x);
            double y = up.pixel(point.y);
            canvas.line(across.pixel(last.x), up.pixel(last.y), x, y, series.colour, 2);
            canvas.marker(series, x, y);
            last = point;
          }
        });
    return canvas.finish();
  }
}
