package io.github.dualjit.solver.newton;

/** The Hessian at one point. What is not finite in it says nothing of use, and is taken as zero. */
interface Curvature {
  /** The diagonal or, where there is no matrix, an estimate of its magnitude. */
  double[] diagonal();

  double[] times(double[] vector);

  /** The product with no term allowed to cancel or, where there is no matrix, few. */
  double[] absoluteTimes(double[] vector);

  /** The rows and columns of these variables, in new arrays. */
  double[][] matrix(int[] variables);

  /** False once something has been taken as zero. */
  boolean isFinite();
}
