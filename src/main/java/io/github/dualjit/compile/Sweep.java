package io.github.dualjit.compile;

import io.github.dualjit.derive.BadFactors;
import io.github.dualjit.graph.Arithmetic;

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
  /** The outputs, and the entries of their sparse Jacobian. */
  SPARSE_JACOBIAN,
  /** The lone output, its gradient in the first port, and the entries of its sparse Hessian. */
  SPARSE_HESSIAN,
  /**
   * The definition's tangents along a direction. Like the rest, it takes a {@link SweepVector} and
   * leaves its result in the second port.
   */
  MASKED_TANGENT,
  /** The definition's second derivative along two directions. */
  MASKED_CURVATURE,
  /** The gradient of the weighted rows, under the rule of {@link BadFactors}. */
  MASKED_ADJOINT,
  /** The gradient of the masked tangent, under the same rule. */
  MASKED_TANGENT_ADJOINT;

  boolean isReverse() {
    return this == GRADIENT || this == ADJOINT || this == CURVATURE || this == SPARSE_HESSIAN;
  }

  /** How many times it differentiates. */
  int order() {
    return switch (this) {
      case VALUES -> 0;
      case CURVATURE, SPARSE_HESSIAN, MASKED_CURVATURE, MASKED_TANGENT_ADJOINT -> 2;
      default -> 1;
    };
  }

  boolean isSparse() {
    return this == SPARSE_JACOBIAN || this == SPARSE_HESSIAN;
  }

  boolean isDefinition() {
    return compareTo(MASKED_TANGENT) >= 0;
  }

  /** Its own arithmetic, in a kernel with this one. */
  Arithmetic in(Arithmetic kernel) {
    if (this == MASKED_ADJOINT || this == MASKED_TANGENT_ADJOINT) {
      return kernel.ofMarks();
    }
    return isDefinition() ? kernel.ofDefinition() : kernel;
  }

  /** Whether it stores the outputs in the first port, rather than one among its scalars. */
  boolean listsValues() {
    return this != GRADIENT && this != CURVATURE && this != SPARSE_HESSIAN && !isDefinition();
  }
}
