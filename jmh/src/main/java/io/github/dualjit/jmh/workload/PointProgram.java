package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.hipparchus.CalculusFieldElement;

/** A function of one point, as a model, by hand and on Hipparchus's numbers. */
abstract class PointProgram implements Program {
  private final String id;
  private final int size;
  private final double target;
  final Shape shape;

  PointProgram(String id, Shape shape, int size, double target) {
    this.id = id;
    this.shape = shape;
    this.size = size;
    this.target = target;
  }

  abstract Model model();

  /** Does what the kernel does, and returns the value, or a Jacobian's first one. */
  abstract double byHand(double[] x, double[] vector, double[] entries);

  /** Writes the outputs, computed on Hipparchus's numbers. */
  abstract <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs);

  /** Tells whether Hipparchus's {@code SparseGradient} is faster here than its {@code Gradient}. */
  boolean suitsSparseGradient() {
    return size >= 100;
  }

  double[] point() {
    return Inputs.wave(size);
  }

  int outputCount() {
    return isJacobian() ? size : 1;
  }

  int entryCount() {
    return shape == Shape.GRADIENT ? 0 : vectorLength() * size;
  }

  final int vectorLength() {
    return isJacobian() ? outputCount() : size;
  }

  final boolean isJacobian() {
    return shape == Shape.JACOBIAN || shape == Shape.SPARSE_JACOBIAN;
  }

  /** Lists the column of each entry of a Jacobian's row. */
  int[] columnsOf(int row) {
    return IntStream.range(0, size).toArray();
  }

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final OptionalDouble target() {
    return OptionalDouble.of(target);
  }

  @Override
  public final Object compile(Jit jit) {
    return shape.compile(jit, model());
  }

  @Override
  public final List<Contestant> contestants() {
    List<Contestant> all = new ArrayList<>(Program.super.contestants());
    if (shape == Shape.SPARSE_HESSIAN) {
      all.remove(Contestant.HIPPARCHUS);
    }
    if (shape == Shape.SPARSE_HESSIAN || size > 1000) {
      all.remove(Contestant.WALKER);
    }
    return all;
  }

  @Override
  public final Call prepare(Contestant contestant) {
    return switch (contestant) {
      case HAND ->
          new PointCall(this) {
            @Override
            double at(double[] x) {
              return byHand(x, vector, entries);
            }
          };
      case WALKER -> new WalkerCall(this);
      case HIPPARCHUS -> HipparchusCalls.of(this);
      default -> callOf(compile(contestant.jit()));
    };
  }

  private Call callOf(Object kernel) {
    if (kernel instanceof GradientKernel gradient && shape == Shape.GRADIENT) {
      return new PointCall(this) {
        @Override
        double at(double[] x) {
          return gradient.evaluate(x, vector);
        }
      };
    }
    if (kernel instanceof JacobianKernel jacobian && isJacobian()) {
      return new PointCall(this) {
        @Override
        double at(double[] x) {
          jacobian.evaluate(x, vector, entries);
          return vector[0];
        }
      };
    }
    HessianKernel hessian = (HessianKernel) kernel;
    return new PointCall(this) {
      @Override
      double at(double[] x) {
        return hessian.evaluate(x, vector, entries);
      }
    };
  }
}
