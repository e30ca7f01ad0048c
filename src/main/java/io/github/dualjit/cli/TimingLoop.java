package io.github.dualjit.cli;

import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;
import java.util.function.LongUnaryOperator;

/**
 * Calls a kernel some number of times and returns the nanoseconds taken. Each contestant loads its
 * own copy of this class, so that HotSpot sees one kind of kernel at each call site.
 */
final class TimingLoop implements LongUnaryOperator {
  private static final int COPIES = 4;

  private final Object kernel;
  private final double[][] points = new double[COPIES][];
  private final double[] first;
  private final double[] second;

  /** Keeps the values alive. */
  double sink;

  TimingLoop(Object kernel, double[] x) {
    this.kernel = kernel;
    // Equal points in different arrays: nothing can be hoisted, and the same branches are taken.
    for (int copy = 0; copy < COPIES; copy++) {
      points[copy] = x.clone();
    }
    if (kernel instanceof JacobianKernel jacobian) {
      first = new double[jacobian.layout().rowCount()];
      second = new double[jacobian.layout().size()];
    } else {
      first = new double[x.length];
      second = new double[kernel instanceof HessianKernel hessian ? hessian.layout().size() : 0];
    }
  }

  @Override
  public long applyAsLong(long calls) {
    double sum = 0;
    long start = System.nanoTime();
    if (kernel instanceof JacobianKernel jacobian) {
      for (int call = 0; call < calls; call++) {
        jacobian.evaluate(points[call & (COPIES - 1)], first, second);
      }
    } else if (kernel instanceof HessianKernel hessian) {
      for (int call = 0; call < calls; call++) {
        sum += hessian.evaluate(points[call & (COPIES - 1)], first, second);
      }
    } else if (kernel instanceof GradientKernel gradient) {
      for (int call = 0; call < calls; call++) {
        sum += gradient.evaluate(points[call & (COPIES - 1)], first);
      }
    }
    sink = sum;
    return System.nanoTime() - start;
  }
}
