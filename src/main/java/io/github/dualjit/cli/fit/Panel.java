package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import java.util.Arrays;
import java.util.List;

/** One framed chart of a plot. */
final class Panel {
  static final int LEFT = 105;
  static final int WIDTH = 669;

  /** More points than this are drawn as shaded cells, whose number does not grow with the rows. */
  static final int MOST_DOTS = 2000;

  private static final int CELL = 3;
  private static final int SHADES = 4;
  private static final int CHARACTER_WIDTH = 8;

  private static final String CENTRED = "text-anchor=\"middle\"";

  private final Svg svg;
  private final int top;
  private final int height;
  private final Axis across;
  private final Axis up;

  Panel(Svg svg, int top, int height, Axis across, Axis up) {
    this.svg = svg;
    this.top = top;
    this.height = height;
    this.across = across;
    this.up = up;
  }

  private double x(double value) {
    return LEFT + WIDTH * across.share(value);
  }

  private double y(double value) {
    return top + height * (1 - up.share(value));
  }

  private boolean shows(double x, double y) {
    return across.shows(x) && up.shows(y);
  }

  void frame(String upLabel) {
    StringBuilder grid = new StringBuilder();
    for (double tick : acrossTicks()) {
      grid.append("M" + Svg.point(x(tick), top) + "v" + height);
    }
    for (double tick : up.ticks(Math.max(5, height / 40))) {
      grid.append("M" + Svg.point(LEFT, y(tick)) + "h" + WIDTH);
      svg.text(LEFT - 6, y(tick) + 4, "text-anchor=\"end\"", label(tick));
    }
    svg.path(grid, "stroke=\"#e6e6e6\"");
    svg.path(
        "M" + LEFT + " " + top + "h" + WIDTH + "v" + height + "H" + LEFT + "z", "stroke=\"#777\"");
    svg.text(-(top + height / 2.0), 20, CENTRED + " transform=\"rotate(-90)\"", upLabel);
  }

  void labelBelow(String acrossLabel) {
    for (double tick : acrossTicks()) {
      svg.text(x(tick), top + height + 17, CENTRED, label(tick));
    }
    svg.text(LEFT + WIDTH / 2.0, top + height + 38, CENTRED, acrossLabel);
  }

  private List<Double> acrossTicks() {
    int longest = across.ticks(10).stream().mapToInt(tick -> label(tick).length()).max().orElse(1);
    return across.ticks(Math.min(10, WIDTH / (CHARACTER_WIDTH * (longest + 2))));
  }

  /** The shortest text that is this number. */
  private static String label(double tick) {
    int digits = 12;
    while (digits < 17 && Double.parseDouble(Digits.of(tick, digits)) != tick) {
      digits++;
    }
    return Digits.of(tick, digits);
  }

  /** Joins the points, with a gap wherever the curve leaves the panel or is not finite. */
  void curve(double[] xs, double[] ys, String colour) {
    StringBuilder steps = new StringBuilder();
    boolean drawing = false;
    for (int i = 0; i < xs.length; i++) {
      boolean shown = shows(xs[i], ys[i]);
      if (shown) {
        steps.append(drawing ? "L" : "M").append(Svg.point(x(xs[i]), y(ys[i])));
      }
      drawing = shown;
    }
    svg.path(steps, stroke(colour) + " stroke-width=\"1.6\" stroke-linejoin=\"round\"");
  }

  private static String stroke(String colour) {
    return "stroke=\"" + colour + "\"";
  }

  void bars(int[] rows, double[] xs, double[] lows, double[] highs, String colour) {
    StringBuilder steps = new StringBuilder();
    for (int i : rows) {
      if (shows(xs[i], highs[i])) {
        // On a logarithmic axis, a bar that reaches zero runs off the bottom.
        double bottom = up.shows(lows[i]) ? y(lows[i]) : top + height;
        steps.append("M" + Svg.point(x(xs[i]), bottom) + "V" + Svg.pixels(y(highs[i])));
      }
    }
    svg.path(steps, stroke(colour) + " stroke-opacity=\"0.5\"");
  }

  void points(int[] rows, double[] xs, double[] ys, String colour) {
    if (xs.length > MOST_DOTS) {
      shade(rows, xs, ys, colour);
      return;
    }
    StringBuilder steps = new StringBuilder();
    for (int i : rows) {
      if (shows(xs[i], ys[i])) {
        steps.append("M" + Svg.point(x(xs[i]), y(ys[i])) + "h.01");
      }
    }
    int size = xs.length > 200 ? 3 : 5;
    svg.path(steps, stroke(colour) + " stroke-linecap=\"round\" stroke-width=\"" + size + "\"");
  }

  /** Every point marks its cell, so a lone outlier shows. Fuller cells are darker. */
  private void shade(int[] rows, double[] xs, double[] ys, String colour) {
    int columns = WIDTH / CELL + 1;
    int[] counts = new int[columns * (height / CELL + 1)];
    for (int i : rows) {
      if (shows(xs[i], ys[i])) {
        int row = (int) ((y(ys[i]) - top) / CELL);
        counts[row * columns + (int) ((x(xs[i]) - LEFT) / CELL)]++;
      }
    }
    double fullest = Math.log(Arrays.stream(counts).max().orElse(0) + 1.0);
    int[] shades =
        Arrays.stream(counts)
            .map(n -> n == 0 ? 0 : 1 + (int) (SHADES * Math.log(n) / fullest))
            .toArray();
    for (int shade = 1; shade <= SHADES; shade++) {
      svg.path(
          runs(shades, columns, shade),
          (stroke(colour)
                  + " stroke-opacity=\""
                  + Svg.pixels(0.2 + 0.2 * shade)
                  + "\" shape-rendering=\"crispEdges\"")
              + (" transform=\"translate("
                  + Svg.point(LEFT, top + CELL / 2.0)
                  + ") scale("
                  + CELL
                  + ")\""));
    }
  }

  /** The cells of one shade, as horizontal strokes in units of cells. */
  private static StringBuilder runs(int[] shades, int columns, int shade) {
    StringBuilder steps = new StringBuilder();
    for (int start = 0; start < shades.length; ) {
      int end = start + 1;
      while (end % columns != 0 && shades[end] == shades[start]) {
        end++;
      }
      if (shades[start] == shade) {
        steps.append("M" + start % columns + " " + start / columns + "h" + (end - start));
      }
      start = end;
    }
    return steps;
  }
}
