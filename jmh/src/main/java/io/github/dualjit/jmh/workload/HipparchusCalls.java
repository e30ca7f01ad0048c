package io.github.dualjit.jmh.workload;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.analysis.differentiation.DerivativeStructure;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.analysis.differentiation.SparseGradient;
import org.hipparchus.analysis.differentiation.UnivariateDerivative1;

/** Hipparchus at a point, with the type of number that suits the workload. */
final class HipparchusCalls {
  private HipparchusCalls() {}

  static Call of(PointProgram program) {
    int n = program.size();
    if (program.shape == Shape.HESSIAN) {
      return new SecondOrder(program);
    }
    if (n == 1) {
      return new FirstOrder<>(
          program,
          UnivariateDerivative1[]::new,
          (i, x) -> new UnivariateDerivative1(x, 1),
          (y, i) -> y.getFirstDerivative());
    }
    if (program.suitsSparseGradient()) {
      return new FirstOrder<>(
          program,
          SparseGradient[]::new,
          SparseGradient::createVariable,
          SparseGradient::getDerivative);
    }
    return new FirstOrder<>(
        program,
        Gradient[]::new,
        (i, x) -> Gradient.variable(n, i, x),
        Gradient::getPartialDerivative);
  }

  /**
   * Adds a term to a sum that the caller owns; a sparse sum would otherwise be copied each time.
   */
  static <T extends CalculusFieldElement<T>> T accumulate(T sum, T term) {
    if (sum instanceof SparseGradient sparse && term instanceof SparseGradient addend) {
      sparse.addInPlace(addend);
      return sum;
    }
    return sum.add(term);
  }

  private interface Seed<T> {
    T variable(int index, double value);
  }

  private interface Partial<T> {
    double of(T result, int index);
  }

  private static final class FirstOrder<T extends CalculusFieldElement<T>> extends PointCall {
    private final PointProgram program;
    private final Seed<T> seed;
    private final Partial<T> partial;
    private final T[] inputs;
    private final T[] results;
    private final int[][] columns;

    FirstOrder(PointProgram program, IntFunction<T[]> array, Seed<T> seed, Partial<T> partial) {
      super(program);
      this.program = program;
      this.seed = seed;
      this.partial = partial;
      inputs = array.apply(program.size());
      results = array.apply(program.outputCount());
      columns = new int[results.length][];
      Arrays.setAll(columns, program::columnsOf);
    }

    @Override
    double at(double[] x) {
      for (int i = 0; i < x.length; i++) {
        inputs[i] = seed.variable(i, x[i]);
      }
      program.onFields(inputs, results);
      boolean jacobian = program.isJacobian();
      double[] partials = jacobian ? entries : vector;
      int entry = 0;
      for (int row = 0; row < results.length; row++) {
        if (jacobian) {
          vector[row] = results[row].getReal();
        }
        for (int column : columns[row]) {
          partials[entry++] = partial.of(results[row], column);
        }
      }
      return results[0].getReal();
    }
  }

  private static final class SecondOrder extends PointCall {
    private final PointProgram program;
    private final DSFactory factory;
    private final DerivativeStructure[] inputs;
    private final DerivativeStructure[] result = new DerivativeStructure[1];
    private final int[] gradientPlaces;
    private final int[] hessianPlaces;

    SecondOrder(PointProgram program) {
      super(program);
      this.program = program;
      int n = program.size();
      factory = new DSFactory(n, 2);
      inputs = new DerivativeStructure[n];
      gradientPlaces = IntStream.range(0, n).map(this::place).toArray();
      hessianPlaces = IntStream.range(0, n * n).map(k -> place(k / n, k % n)).toArray();
    }

    private int place(int... variables) {
      int[] orders = new int[inputs.length];
      for (int variable : variables) {
        orders[variable]++;
      }
      return factory.getCompiler().getPartialDerivativeIndex(orders);
    }

    @Override
    double at(double[] x) {
      for (int i = 0; i < x.length; i++) {
        inputs[i] = factory.variable(i, x[i]);
      }
      program.onFields(inputs, result);
      double[] all = result[0].getAllDerivatives();
      for (int i = 0; i < vector.length; i++) {
        vector[i] = all[gradientPlaces[i]];
      }
      for (int i = 0; i < entries.length; i++) {
        entries[i] = all[hessianPlaces[i]];
      }
      return all[0];
    }
  }
}
