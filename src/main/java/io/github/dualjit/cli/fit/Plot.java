package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Draws a fit above its residuals. With one predictor, that is the data and the curve. With any
 * other number there is no curve to draw, so it is the data against the fitted values.
 */
final class Plot {
  private static final int CURVE_POINTS = 2 * Panel.WIDTH;
  private static final int MOST_ERROR_BARS = 300;
  private static final int LONGEST_LINE = 100;

  private final Fit fit;
  private final Problem problem;
  private final Svg svg = new Svg(800, 620);
  private final double[] observed;
  private final double[] fitted;

  Plot(Fit fit) {
    this.fit = fit;
    problem = fit.problem();
    observed = problem.values(problem.equation().left(), fit.end().point());
    fitted = problem.values(problem.equation().right(), fit.end().point());
  }

  String draw() {
    drawHeading();
    List<String> predictors = new ArrayList<>(Equation.namesIn(problem.equation().right()));
    predictors.retainAll(problem.columns());
    if (predictors.size() == 1) {
      String name = predictors.get(0);
      double[] grid = spanning(problem.column(name));
      double[][] columns = new double[problem.columns().size()][];
      Arrays.fill(columns, grid); // the right side reads only one of them
      double[] curve = new double[grid.length];
      problem.compile(problem.equation().right()).evaluate(fit.end().point(), columns, curve);
      drawPanels(problem.column(name), label(name), grid, curve);
    } else if (predictors.isEmpty()) {
      double[] rows = IntStream.rangeClosed(1, fitted.length).asDoubleStream().toArray();
      drawPanels(rows, "row", new double[] {1, rows.length}, new double[] {fitted[0], fitted[0]});
    } else {
      double[] diagonal = spanning(fitted);
      drawPanels(fitted, shorten("fitted " + leftLabel(), LONGEST_LINE), diagonal, diagonal);
    }
    return svg.finish();
  }

  private void drawHeading() {
    String equation = problem.equation().title();
    svg.text(Panel.LEFT, 22, "font-size=\"14\" font-weight=\"bold\"", shorten(equation, 78));
    StringJoiner values = new StringJoiner(", ");
    double[] point = fit.end().point();
    for (int j = 0; j < point.length; j++) {
      String value = problem.parameters().get(j) + " = " + Digits.of(point[j], 6);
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
        (fit.stop().converged ? "" : "DID NOT CONVERGE. ")
            + Digits.count(observed.length, "row")
            + (observed.length > Panel.MOST_DOTS ? ", darker where denser" : "")
            + ("; residual sum of squares " + Digits.of(fit.sumOfSquares(), 6)));
  }

  private void drawPanels(double[] xs, String xLabel, double[] curveXs, double[] curve) {
    Axis across = Axis.covering(xs);
    boolean bars = problem.weighted() && xs.length <= MOST_ERROR_BARS;
    double[] lows = bars ? shifted(-1) : observed;
    double[] highs = bars ? shifted(1) : observed;
    // A peak between two rows should show, but a pole must not flatten the data.
    Axis data = Axis.covering(lows, highs, fitted);
    double[] near = Arrays.stream(curve).filter(y -> Math.abs(data.share(y) - 0.5) < 1).toArray();
    Panel upper = new Panel(svg, 70, 330, across, Axis.covering(lows, highs, fitted, near));
    upper.frame(shorten(leftLabel(), 48));
    if (bars) {
      upper.bars(xs, lows, highs);
    }
    upper.points(xs, observed);
    upper.curve(curveXs, curve);

    double[] residuals = new double[xs.length];
    Arrays.setAll(residuals, row -> (observed[row] - fitted[row]) / problem.uncertainty(row));
    double largest = Arrays.stream(residuals).map(Math::abs).max().orElse(0);
    Panel lower = new Panel(svg, 416, 150, across, Axis.covering(new double[] {-largest, largest}));
    lower.frame(problem.weighted() ? "residual / uncertainty" : "residual");
    lower.points(xs, residuals);
    lower.curve(new double[] {across.low(), across.high()}, new double[2]);
    lower.labelBelow(xLabel);
  }

  private double[] shifted(int sign) {
    double[] ends = new double[observed.length];
    Arrays.setAll(ends, row -> observed[row] + sign * problem.uncertainty(row));
    return ends;
  }

  private static double[] spanning(double[] values) {
    double low = Arrays.stream(values).min().orElse(0);
    double high = Arrays.stream(values).max().orElse(0);
    return IntStream.rangeClosed(0, CURVE_POINTS)
        .mapToDouble(i -> low + (high - low) * ((double) i / CURVE_POINTS))
        .toArray();
  }

  private String leftLabel() {
    return label(problem.equation().left().toString());
  }

  private String label(String name) {
    String heading = problem.labels().getOrDefault(name, "");
    return shorten(heading.isEmpty() ? name : heading, LONGEST_LINE);
  }

  private static String shorten(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 1) + "…";
  }
}
