package io.github.dualjit.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The general way to evaluate a dual: ordinary kernels, and arrays to pass to them.
 *
 * @param seeded computes partials from given seeds
 * @param unit computes a gradient; null if there cannot be a partial for each variable
 * @param arrays lends a point, seeds and partials, all in double
 * @param parameters those of the kernels, one load nearer
 */
public record DualKernels(
    KernelBase seeded,
    @Nullable KernelBase unit,
    int partials,
    ArrayPool arrays,
    @Nullable Object parameters) {
  public DualKernels(KernelBase seeded, @Nullable KernelBase unit, int partials) {
    this(
        seeded,
        unit,
        partials,
        new ArrayPool(
            false,
            Math.max(0, seeded.plan.length(0)),
            Math.max(0, seeded.plan.length(1)),
            partials),
        seeded.inputs.parameters);
  }

  int variables() {
    return argument(0).length();
  }

  Argument argument(int port) {
    seeded.requireSizes();
    return seeded.plan.arguments.get(port);
  }

  void checkPartials(@Nullable Object given) {
    Argument.checkLength("partials", given, partials, "partial");
  }

  boolean isSingle() {
    return seeded.inputs.isSingle();
  }

  DualKernels with(BoundInputs inputs) {
    KernelBase bound = seeded.with(inputs);
    KernelBase boundUnit = unit == null ? null : unit.with(inputs);
    return bound.plan.equals(seeded.plan)
        ? new DualKernels(bound, boundUnit, partials, arrays, inputs.parameters)
        : new DualKernels(bound, boundUnit, partials);
  }
}
