package io.github.dualjit.jmh.chart;

import io.github.dualjit.jmh.result.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Ratios with their intervals, a workload to a row, about a line at 1. */
public final class RowChart {
  private static final int LEFT = 215;
  private static final int ROW_HEIGHT = 22;

  private record Mark(String row, Series series, Estimate ratio) {}

  private final String title;
  private final String axisName;
  private final List<Mark> marks = new ArrayList<>();

  public RowChart(String title, String axisName) {
    this.title = title;
    this.axisName = axisName;
  }

  /** Adds a mark, if it was measured. */
  public void add(String row, Series series, Estimate ratio) {
    if (ratio.isKnown()) {
      marks.add(new Mark(row, series, ratio));
    }
  }

  /** Returns the drawing, or nothing if there are no marks. */
  public String svg() {
    if (marks.isEmpty()) {
      return "";
    }
    List<String> rows = marks.stream().map(Mark::row).distinct().toList();
    int bottom = Canvas.TOP + ROW_HEIGHT * rows.size();
    Canvas canvas =
        new Canvas(
            title, bottom + 56, marks.stream().map(Mark::series).distinct().sorted().toList());
    DoubleStream ends =
        marks.stream().flatMapToDouble(m -> DoubleStream.of(1, m.ratio.low(), m.ratio.high()));
    Axis axis = Axis.covering(ends, LEFT, Canvas.RIGHT);
    canvas.bottomAxis(axis, axisName, bottom);
    for (int row = 0; row < rows.size(); row++) {
      canvas.line(LEFT, middle(row), Canvas.RIGHT, middle(row), Canvas.GRID, 0.5);
      canvas.text(rows.get(row), LEFT - 12, middle(row) + 4.5, "end");
    }
    canvas.line(axis.pixel(1), Canvas.TOP, axis.pixel(1), bottom, "#222", 1);
    for (Mark mark : marks) {
      double y = middle(rows.indexOf(mark.row));
      if (mark.ratio.hasInterval()) {
        canvas.line(
            axis.pixel(mark.ratio.low()),
            y,
            axis.pixel(mark.ratio.high()),
            y,
            mark.series.colour,
            2);
      }
      canvas.marker(mark.series, axis.pixel(mark.ratio.value()), y);
    }
    return canvas.finish();
  }

  private static double middle(int row) {
    return Canvas.TOP + ROW_HEIGHT * (row + 0.5);
  }
}
