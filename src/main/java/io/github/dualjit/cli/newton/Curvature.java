package io.github.dualjit.cli.newton;

/** The Hessian at one point. What is not finite in it says nothing of use, and is taken as zero. */
interface Curvature {
  /** The diagonal or, where there is no matrix, an estimate of its magnitude. */
  double[] diagonal();

  double[] times(double[] vector);

  /** The product with no term allowed to cancel or, where there is no matrix, few. */
  double[] absoluteTimes(double[] vector);

  /** The whole matrix, in new rows. */
  double[][] matrix();

  /** False once something has been taken as zero. */
  boolean isFinite();
}
