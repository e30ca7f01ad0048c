package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.BoundedSteps;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Surroundings;
import org.jspecify.annotations.Nullable;

/** A point of a least-squares search, and what the Jacobian there says about it. */
final class Iterate {
  /** Stands in for no limit on a step. */
  static final double ANY_RADIUS = 1e300;

  final double[] x;
  final Jacobian jacobian;

  /** The variables that no bound holds. */
  final int[] free;

  private final Box box;
  private @Nullable Factored factored;
  private double @Nullable [] wish;

  Iterate(double[] x, Jacobian jacobian, Box box) {
    this.x = x;
    this.jacobian = jacobian;
    this.box = box;
    free = box.free(x, jacobian.gradient);
  }

  /** Infinite where anything is not finite, so that a step there is refused. */
  double cost() {
    return jacobian.isFinite() ? jacobian.cost : Double.POSITIVE_INFINITY;
  }

  /** That of the residuals. */
  double length() {
    return Math.sqrt(cost());
  }

  Factored factored() {
    if (factored == null) {
      factored = jacobian.factorEvenly(free);
    }
    return factored;
  }

  /** The Gauss-Newton step, whatever bounds it crosses. */
  double[] wish() {
    if (wish == null) {
      wish = unscaled(factored().step(ANY_RADIUS));
    }
    return wish;
  }

  double[] unscaled(double[] ofFree) {
    return Vectors.over(Vectors.scatter(ofFree, free, x.length), jacobian.evenScales());
  }

  /** The length of the part of the residuals that a step could remove: 0 at a minimum. */
  double removable() {
    return Vectors.norm(jacobian.times(wish()));
  }

  /** Where the Gauss-Newton step ends within the bounds. */
  double[] target() {
    return new BoundedSteps(
            x,
            box,
            jacobian,
            free,
            jacobian.evenScales(),
            radius -> Vectors.gather(Vectors.times(wish(), jacobian.evenScales()), free))
        .within(ANY_RADIUS)
        .to();
  }

  /** How long the residuals could be from rounding the terms that the variables are in. */
  double noise() {
    double largest = 0;
    for (int j = 0; j < x.length; j++) {
      largest = Math.max(largest, Math.abs(x[j]) * jacobian.lengths[j]);
    }
    return Math.max(
        2 * Surroundings.ROUNDING * largest,
        Surroundings.ROUNDING / 4 * Vectors.norm(Vectors.times(x, jacobian.lengths)));
  }
}
