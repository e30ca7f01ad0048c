package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.data.LabelColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Draws a fit above its residuals. With one predictor, that is the data and a curve for each group.
 * Otherwise there is no curve to draw, so it is the data against the fitted values.
 */
final class Plot {
  private static final int CURVE_POINTS = 2 * Panel.WIDTH;
  private static final int MOST_ERROR_BARS = 300;
  private static final int LONGEST_LINE = 100;
  private static final int HEIGHT = 620;
  private static final int LEGEND_COLUMNS = 4;
  private static final int LEGEND_LINE = 18;
  private static final String CURVE = "#d9480f";

  /** One for each group. With more groups than this, all share the first. */
  private static final List<String> COLOURS =
      List.of(
          "#1f66ad", CURVE, "#2b8a3e", "#862e9c", "#c99700", "#0c8599", "#c2255c", "#5c4033",
          "#74b816", "#495057", "#748ffc", "#f783ac");

  private final Fit fit;
  private final Problem problem;
  private final Sheet sheet;
  private final boolean logX;
  private final boolean logY;
  private final Svg svg;
  private final double[] observed;
  private final double[] fitted;

  /** The rows of each colour, and the labels of those if there are groups. */
  private final List<int[]> series = new ArrayList<>();

  private final List<String> legend;

  Plot(Fit fit, boolean logX, boolean logY) {
    this.fit = fit;
    this.logX = logX;
    this.logY = logY;
    problem = fit.problem;
    sheet = problem.sheet();
    observed = problem.values(problem.equation().left(), fit.point);
    fitted = problem.values(problem.equation().right(), fit.point);
    Optional<LabelColumn> groups =
        sheet.labels().values().stream()
            .reduce(Grouping::cross)
            .filter(all -> all.names().size() <= COLOURS.size());
    legend = groups.map(LabelColumn::names).orElse(List.of());
    for (int k = 0; k < Math.max(1, legend.size()); k++) {
      int label = k;
      series.add(
          IntStream.range(0, sheet.rows())
              .filter(row -> groups.isEmpty() || groups.get().ofRow()[row] == label)
              .toArray());
    }
    svg =
        new Svg(
            800, HEIGHT + LEGEND_LINE * ((legend.size() + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS));
  }

  /** The notes are told of rows that a logarithmic axis cannot show. */
  String draw(Consumer<String> notes) {
    drawHeading();
    List<String> predictors = problem.predictors();
    double[] xs;
    if (predictors.size() == 1 && (!problem.hasGroups() || !legend.isEmpty())) {
      xs = sheet.column(predictors.get(0));
      Axis across = Axis.covering(logX, xs);
      double[] grid = across.spanning(xs, CURVE_POINTS);
      drawPanels(xs, across, label(predictors.get(0)), grid, curves(predictors.get(0), grid));
    } else if (predictors.isEmpty() && !problem.hasGroups()) {
      xs = IntStream.rangeClosed(1, fitted.length).asDoubleStream().toArray();
      drawPanels(
          xs,
          Axis.covering(logX, xs),
          "row",
          new double[] {1, xs.length},
          List.of(new double[] {fitted[0], fitted[0]}));
    } else {
      xs = fitted;
      Axis across = Axis.covering(logX, xs);
      double[] diagonal = across.spanning(xs, CURVE_POINTS);
      drawPanels(
          xs, across, shorten("fitted " + leftLabel(), LONGEST_LINE), diagonal, List.of(diagonal));
    }
    drawLegend();
    long hidden =
        IntStream.range(0, xs.length)
            .filter(row -> (logX && xs[row] <= 0) || (logY && observed[row] <= 0))
            .count();
    if (hidden > 0) {
      notes.accept(
          "the plot leaves out "
              + Digits.count(hidden, "row")
              + " at or below 0 on a logarithmic axis; the fit uses all");
    }
    return svg.finish();
  }

  private List<double[]> curves(String predictor, double[] grid) {
    RowFormula right = new RowFormula(problem, problem.equation().right());
    int place = right.placeOf(predictor);
    List<double[]> curves = new ArrayList<>();
    for (int[] rows : series) {
      double[] inputs = right.inputs(fit.point, rows[0]);
      double[] curve = new double[grid.length];
      for (int i = 0; i < grid.length; i++) {
        inputs[place] = grid[i];
        curve[i] = right.value(inputs);
      }
      curves.add(curve);
    }
    return curves;
  }

  private void drawHeading() {
    svg.text(
        Panel.LEFT,
        22,
        "font-size=\"14\" font-weight=\"bold\"",
        shorten(problem.equation().title(), 78));
    StringJoiner values = new StringJoiner(", ");
    for (int j = 0; j < fit.point.length; j++) {
      String value = fit.unknowns.names().get(j) + " = " + Digits.of(fit.point[j], 6);
      if (values.length() + value.length() > LONGEST_LINE) { // a number cut short would mislead
        values.add("…");
        break;
      }
      values.add(value);
    }
    svg.text(Panel.LEFT, 41, "", values.toString());
    svg.text(
        Panel.LEFT,
        58,
        "fill=\"#666\"",
        (fit.converged() ? "" : "DID NOT CONVERGE. ")
            + Digits.count(observed.length, "row")
            + (observed.length > Panel.MOST_DOTS ? ", darker where denser" : "")
            + ("; residual sum of squares " + Digits.of(fit.sumOfSquares, 6)));
  }

  private void drawLegend() {
    for (int k = 0; k < legend.size(); k++) {
      double x = Panel.LEFT + k % LEGEND_COLUMNS * (Panel.WIDTH / (double) LEGEND_COLUMNS);
      int y = HEIGHT + 4 + k / LEGEND_COLUMNS * LEGEND_LINE;
      svg.path(
          "M" + Svg.point(x, y - 4) + "h16",
          "stroke=\"" + COLOURS.get(k) + "\" stroke-width=\"4\"");
      svg.text(x + 22, y, "", shorten(legend.get(k), 20));
    }
  }

  private void drawPanels(
      double[] xs, Axis across, String xLabel, double[] curveXs, List<double[]> curves) {
    boolean bars = problem.isWeighted() && xs.length <= MOST_ERROR_BARS;
    double[] lows = bars ? shifted(-1) : observed;
    double[] highs = bars ? shifted(1) : observed;
    // A peak between two rows should show, but a pole must not flatten the data.
    Axis data = Axis.covering(logY, lows, highs, observed, fitted);
    double[] near =
        curves.stream()
            .flatMapToDouble(Arrays::stream)
            .filter(y -> Math.abs(data.share(y) - 0.5) < 1)
            .toArray();
    Panel upper =
        new Panel(svg, 70, 330, across, Axis.covering(logY, lows, highs, observed, fitted, near));
    upper.frame(shorten(leftLabel(), 48));

    double[] residuals = new double[xs.length];
    Arrays.setAll(residuals, row -> (observed[row] - fitted[row]) / sheet.uncertainty(row));
    double largest = Arrays.stream(residuals).map(Math::abs).max().orElse(0);
    Panel lower =
        new Panel(svg, 416, 150, across, Axis.covering(false, new double[] {-largest, largest}));
    lower.frame(problem.isWeighted() ? "residual / uncertainty" : "residual");

    for (int k = 0; k < series.size(); k++) {
      int[] rows = series.get(k);
      if (bars) {
        upper.bars(rows, xs, lows, highs, COLOURS.get(k));
      }
      upper.points(rows, xs, observed, COLOURS.get(k));
      lower.points(rows, xs, residuals, COLOURS.get(k));
    }
    for (int k = 0; k < curves.size(); k++) {
      upper.curve(
          curveXs,
          curves.get(k),
          legend.isEmpty() ? CURVE : curves.size() == legend.size() ? COLOURS.get(k) : "#777");
    }
    lower.curve(
        new double[] {across.at(0.001), across.at(0.999)},
        new double[2],
        legend.isEmpty() ? CURVE : "#777");
    lower.labelBelow(xLabel);
  }

  private double[] shifted(int sign) {
    double[] ends = new double[observed.length];
    Arrays.setAll(ends, row -> observed[row] + sign * sheet.uncertainty(row));
    return ends;
  }

  private String leftLabel() {
    return label(Grouping.reveal(problem.equation().left().toString()));
  }

  private String label(String name) {
    return shorten(sheet.heading(name), LONGEST_LINE);
  }

  private static String shorten(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 1) + "…";
  }
}
