package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/** The interpreter's dual: the partials and then the value, in an array. */
public final class ArrayDual extends DualBase {
  private final Object numbers;

  public ArrayDual(DualKernels kernels) {
    super(kernels);
    numbers = Reals.newArray(kernels.isSingle(), kernels.partials() + 1);
  }

  @Override
  protected DualBase blank(DualKernels with) {
    return new ArrayDual(with);
  }

  @Override
  protected void assign(double value, double[] partials) {
    Reals.copy(partials, 0, numbers, 0, size());
    Reals.set(numbers, size(), value);
  }

  @Override
  public double value() {
    return Reals.get(numbers, size());
  }

  @Override
  public double partial(int i) {
    if (i < 0 || i >= size()) {
      throw noSuchPartial(i);
    }
    return Reals.get(numbers, i);
  }

  @Override
  public int size() {
    return Reals.length(numbers) - 1;
  }
}
