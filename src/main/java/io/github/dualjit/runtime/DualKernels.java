package io.github.dualjit.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The general way to evaluate a dual: ordinary kernels, and arrays to pass to them.
 *
 * @param seeded computes partials from given seeds
 * @param unit computes a gradient; null unless there is a partial for each variable
 * @param arrays lends a point, seeds and partials, all in double
 * @param parameters those of the kernels, one load nearer
 */
public record DualKernels(
    Kernel seeded, @Nullable Kernel unit, ArrayPool arrays, @Nullable Object parameters) {
  public DualKernels(Kernel seeded, @Nullable Kernel unit) {
    this(
        seeded,
        unit,
        new ArrayPool(false, seeded.plan.length(0), seeded.plan.length(1), seeded.plan.length(2)),
        seeded.boundParameters());
  }

  int variables() {
    return seeded.plan.length(0);
  }

  int partials() {
    return seeded.plan.length(2);
  }

  Argument argument(int port) {
    return seeded.plan.arguments.get(port);
  }

  boolean isSingle() {
    return seeded.plan.parameters.single();
  }

  DualKernels bind(double[] values) {
    Kernel bound = seeded.bind(values);
    return new DualKernels(
        bound, unit == null ? null : unit.bind(values), arrays, bound.boundParameters());
  }
}
