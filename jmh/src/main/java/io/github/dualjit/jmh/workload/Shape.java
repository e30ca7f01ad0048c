package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;

/** Which derivative a workload asks for. */
enum Shape {
  GRADIENT,
  JACOBIAN,
  SPARSE_JACOBIAN,
  HESSIAN,
  SPARSE_HESSIAN;

  Object compile(Jit jit, Model model) {
    return switch (this) {
      case GRADIENT -> jit.gradient(model);
      case JACOBIAN -> jit.jacobian(model);
      case SPARSE_JACOBIAN -> jit.sparseJacobian(model);
      case HESSIAN -> jit.hessian(model);
      case SPARSE_HESSIAN -> jit.sparseHessian(model);
    };
  }
}
