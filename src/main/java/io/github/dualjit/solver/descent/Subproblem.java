package io.github.dualjit.solver.descent;

/**
 * Minimizes a quadratic model within a ball. Its vectors have the free variables, each times its
 * scale.
 */
public interface Subproblem {
  double[] step(double radius);
}
