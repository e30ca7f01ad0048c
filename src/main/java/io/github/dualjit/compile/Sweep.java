package io.github.dualjit.compile;

/** One way to differentiate a routine, and the ports that it uses. */
enum Sweep {
  /** The outputs, in the first port. */
  VALUES,
  /** The lone output, and its gradient in the first port. */
  GRADIENT,
  /** The outputs, and the vector times their Jacobian in the second port. */
  ADJOINT,
  /** The outputs, and their Jacobian times the vector in the second port. */
  TANGENT,
  /** The outputs, and in the second port their partials by each of a few scalar variables. */
  PARTIALS,
  /** The lone output, its gradient in the first port, and its Hessian times the vector. */
  CURVATURE,
  /** The definition's tangents of the outputs along the vector, in the second port. */
  MASKED_TANGENT,
  /**
   * The definition's first derivative of the lone output along the vector's first half, in the
   * first port, and the derivative of that along its second half.
   */
  MASKED_CURVATURE,
  /** The sweep of a {@link BackwardDefinition}, whose result is in the second port. */
  MASKED_ADJOINT;

  boolean isReverse() {
    return this == GRADIENT || this == ADJOINT || this == CURVATURE;
  }

  boolean isDefinition() {
    return this == MASKED_TANGENT || this == MASKED_CURVATURE || this == MASKED_ADJOINT;
  }

  /** Whether it stores the outputs in the first port, rather than one among its scalars. */
  boolean listsValues() {
    return this != GRADIENT && this != CURVATURE && this != MASKED_CURVATURE;
  }
}
