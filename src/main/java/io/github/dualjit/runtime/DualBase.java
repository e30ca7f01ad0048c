package io.github.dualjit.runtime;

import io.github.dualjit.kernel.Dual;
import io.github.dualjit.math.Reals;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * All of a dual but its fields. For a small model, a generated subclass overrides the three ways to
 * evaluate, and calls them here only if an argument is wrong or a partial needs its mask.
 */
public abstract class DualBase implements Dual {
  // The only field, which fits in the padding after an object's header.
  private final DualKernels kernels;

  protected DualBase(DualKernels kernels) {
    this.kernels = kernels;
  }

  /** A dual of this class that is all zeros. */
  protected abstract DualBase blank(DualKernels with);

  protected abstract void assign(double value, double[] partials);

  /** The bound parameters, or null. */
  protected final @Nullable Object parameters() {
    return kernels.parameters();
  }

  protected final IllegalArgumentException noSuchPartial(int i) {
    return new IllegalArgumentException("there is no partial " + i + " in a dual with " + size());
  }

  @Override
  public void evaluate(double[] x) {
    run(unitKernel(), x, KernelBase.UNUSED);
  }

  @Override
  public void evaluate(float[] x) {
    Argument.checkFloatsAllowed(kernels.isSingle());
    run(unitKernel(), x, KernelBase.UNUSED);
  }

  @Override
  public void evaluate(double[] x, double[] seeds) {
    kernels.argument(1).check(seeds);
    run(kernels.seeded(), x, seeds);
  }

  @Override
  public void evaluate(float[] x, float[] seeds) {
    Argument.checkFloatsAllowed(kernels.isSingle());
    kernels.argument(1).check(seeds);
    run(kernels.seeded(), x, seeds);
  }

  @Override
  public void evaluate(Dual[] inputs) {
    int size = kernels.partials();
    if (Objects.requireNonNull(inputs, "inputs is null").length != kernels.variables()) {
      throw Argument.wrongLength("inputs", kernels.variables(), "variable", inputs.length);
    }
    Pool.Lease<Object[]> lease = kernels.arrays().lease();
    try {
      double[] x = (double[]) lease.item()[0];
      double[] seeds = (double[]) lease.item()[1];
      for (int v = 0; v < x.length; v++) {
        x[v] = checked(inputs[v], v).value();
        for (int i = 0; i < size; i++) {
          seeds[v * size + i] = inputs[v].partial(i);
        }
      }
      finish(kernels.seeded(), lease.item(), seeds);
    } finally {
      lease.release();
    }
  }

  private Dual checked(@Nullable Dual input, int v) {
    if (input == null) {
      throw new NullPointerException("inputs[" + v + "] is null");
    }
    if (input.size() != size()) {
      throw new IllegalArgumentException(
          "inputs[" + v + "] must have " + size() + " partials, but has " + input.size());
    }
    return input;
  }

  private KernelBase unitKernel() {
    KernelBase unit = kernels.unit();
    if (unit == null || kernels.variables() != size()) {
      throw new IllegalStateException(
          "evaluate(x) needs one partial for each of the "
              + kernels.variables()
              + " variables, but this dual has "
              + size()
              + "; give seeds");
    }
    return unit;
  }

  private void run(KernelBase kernel, Object x, Object seeds) {
    kernels.argument(0).check(x);
    Pool.Lease<Object[]> lease = kernels.arrays().lease();
    try {
      Object[] arrays = lease.item();
      Reals.copy(x, 0, arrays[0], 0, Reals.length(x));
      if (seeds instanceof float[] floats) {
        Reals.copy(floats, 0, arrays[1], 0, floats.length);
      }
      finish(kernel, arrays, (double[]) (seeds instanceof float[] ? arrays[1] : seeds));
    } finally {
      lease.release();
    }
  }

  private void finish(KernelBase kernel, Object[] arrays, double[] seeds) {
    double[] partials = (double[]) arrays[2];
    assign(kernel.call((double[]) arrays[0], seeds, partials, KernelBase.UNUSED), partials);
  }

  @Override
  public final void set(double value, double[] partials) {
    kernels.checkPartials(partials);
    assign(value, partials);
  }

  @Override
  public final void set(float value, float[] partials) {
    Argument.checkFloatsAllowed(kernels.isSingle());
    kernels.checkPartials(partials);
    Pool.Lease<Object[]> lease = kernels.arrays().lease();
    Reals.copy(partials, 0, lease.item()[2], 0, partials.length);
    assign(value, (double[]) lease.item()[2]);
    lease.release();
  }

  @Override
  public final Dual copy() {
    return copyWith(kernels);
  }

  @Override
  public final Dual withParameters(double... values) {
    return copyWith(kernels.with(kernels.seeded().inputs.with(values)));
  }

  @Override
  public final Dual withData(Map<String, ?> data) {
    return copyWith(kernels.with(kernels.seeded().inputs.with(data)));
  }

  @Override
  public final Dual withExecutor(Executor executor) {
    return copyWith(kernels.with(kernels.seeded().inputs.with(executor)));
  }

  @Override
  public final int variableCount() {
    return kernels.seeded().variableCount();
  }

  @Override
  public final int outputCount() {
    return 1;
  }

  private Dual copyWith(DualKernels with) {
    DualBase copy = blank(with);
    Pool.Lease<Object[]> lease = kernels.arrays().lease();
    double[] partials = (double[]) lease.item()[2];
    for (int i = 0; i < partials.length; i++) {
      partials[i] = partial(i);
    }
    copy.assign(value(), partials);
    lease.release();
    return copy;
  }

  @Override
  public final String toString() {
    StringBuilder text = new StringBuilder().append(value()).append(" [");
    for (int i = 0; i < size(); i++) {
      text.append(i == 0 ? "" : ", ").append(partial(i));
    }
    return text.append(']').toString();
  }
}
