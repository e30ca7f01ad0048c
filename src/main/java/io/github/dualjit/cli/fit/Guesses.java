package io.github.dualjit.cli.fit;

import java.util.List;
import java.util.SplittableRandom;

/** Draws values that a parameter may plausibly have, from the sizes in the data. It is seeded. */
final class Guesses {
  private static final int KINDS = 8;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<double[]> predictors;
  private final double[] spreads;
  private final double[] responses;

  Guesses(Problem problem) {
    Sheet sheet = problem.sheet();
    List<String> names =
        problem.predictors().isEmpty()
            ? List.copyOf(sheet.numbers().keySet())
            : problem.predictors();
    predictors = names.stream().map(sheet::column).toList();
    spreads =
        names.stream()
            .map(sheet::extent)
            .mapToDouble(extent -> extent.getMax() - extent.getMin())
            .toArray();
    responses =
        sheet.column(
            Equation.namesIn(problem.equation().left()).stream()
                .filter(sheet.numbers()::containsKey)
                .findFirst()
                .orElse(names.get(0)));
  }

  int below(int count) {
    return random.nextInt(count);
  }

  double within(double lower, double upper) {
    for (int attempt = 0; attempt < 8; attempt++) {
      double guess = random.nextInt(5) == 0 ? -draw() : draw();
      if (Double.isFinite(guess) && guess >= lower && guess <= upper) {
        return guess;
      }
    }
    return Double.isFinite(upper - lower)
        ? lower + random.nextDouble() * (upper - lower)
        : Double.isFinite(lower)
            ? lower + decades(-3, 3)
            : Double.isFinite(upper) ? upper - decades(-3, 3) : 1;
  }

  private double draw() {
    int which = random.nextInt(spreads.length);
    double[] column = predictors.get(which);
    double spread = spreads[which];
    double some = column[random.nextInt(column.length)];
    return switch (random.nextInt(KINDS)) {
      case 0 -> some + spread * random.nextDouble(-1, 1) / column.length; // a centre
      case 1 -> spread * decades(-2.5, 0.5); // a width or a time
      case 2 -> decades(-0.5, 2.5) / spread; // a rate
      case 3 ->
          Math.PI
              * Math.min(column.length, 200)
              * Math.pow(random.nextDouble(), 2)
              / spread; // a frequency
      case 4 -> decades(-1, 1); // a power or a phase
      case 5 -> responses[random.nextInt(responses.length)] * decades(-0.3, 0.3);
      case 6 -> Math.pow(some, random.nextBoolean() ? 1 : -1) * decades(-1.5, 1.5);
      default -> decades(-8, 8);
    };
  }

  private double decades(double from, double to) {
    return Math.pow(10, random.nextDouble(from, to));
  }
}
