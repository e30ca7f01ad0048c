package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;

/**
 * The steps from one point that keep to the bounds. A step that would cross some is bent along
 * them, and goes on with the variables that are still free, as in Lin and Moré's TRON.
 */
public final class BoundedSteps {
  /** After this many bends, a step that gains anything is good enough. */
  private static final int USUAL_BENDS = 4;

  private static final int MOST_BENDS = 40;
  private static final int MOST_HALVINGS = 12;

  private final double[] x;
  private final Box box;
  private final Quadratic model;
  private final int[] free;
  private final double[] scales;
  private final Subproblem first;

  /** Takes the subproblem of the free variables at the point itself. */
  public BoundedSteps(
      double[] x, Box box, Quadratic model, int[] free, double[] scales, Subproblem first) {
    this.x = x;
    this.box = box;
    this.model = model;
    this.free = free;
    this.scales = scales;
    this.first = first;
  }

  public Step within(double radius) {
    double[] scaled = first.step(radius);
    double[] change = unscaled(scaled, free);
    if (room(x, change) >= 1) {
      double length = Vectors.norm(scaled);
      return new Step(
          box.clamp(Vectors.along(x, 1, change)),
          change,
          length,
          length < 0.99 * radius,
          model.predictedFall(change));
    }
    Step step = new Step(x, new double[x.length], 0, false, 0);
    int[] left = free;
    for (int bend = 1; ; bend++) {
      Step next = search(step.to(), change);
      boolean isBent = room(step.to(), change) < 1;
      step = next.predictedFall() >= step.predictedFall() ? next : step;
      double[] at = step.to();
      double[] direction = change;
      int[] rest = Arrays.stream(left).filter(i -> box.room(at, i, direction[i]) > 0).toArray();
      if (!isBent
          || rest.length == 0
          || rest.length == left.length
          || step.length() > 0.9 * radius
          || bend >= (step.predictedFall() > 0 ? USUAL_BENDS : MOST_BENDS)) {
        return step;
      }
      left = rest;
      change =
          unscaled(model.onward(step.change(), left, scales).step(radius - step.length()), left);
    }
  }

  private double[] unscaled(double[] scaled, int[] variables) {
    return Vectors.over(Vectors.scatter(scaled, variables, x.length), scales);
  }

  private double room(double[] from, double[] change) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < from.length; i++) {
      least = Math.min(least, box.room(from, i, change[i]));
    }
    return least;
  }

  /** The best of the way to the first bound, and of longer ways bent along the bounds. */
  private Step search(double[] from, double[] change) {
    double room = Math.min(1, room(from, change));
    Step best = bent(from, change, room);
    double last = Double.NEGATIVE_INFINITY;
    double share = 1;
    for (int halving = 0; halving < MOST_HALVINGS && share > room; halving++, share /= 2) {
      Step step = bent(from, change, share);
      if (step.predictedFall() < last && best.predictedFall() == last) {
        break;
      }
      last = step.predictedFall();
      best = last > best.predictedFall() ? step : best;
    }
    return best;
  }

  private Step bent(double[] from, double[] change, double share) {
    double[] to = box.clamp(Vectors.along(from, share, change));
    for (int i = 0; i < to.length; i++) {
      to[i] = box.room(from, i, change[i]) <= share ? box.ahead(i, change[i]) : to[i];
    }
    double[] whole = Vectors.along(to, -1, x);
    return new Step(
        to, whole, Vectors.norm(Vectors.times(whole, scales)), false, model.predictedFall(whole));
  }
}
