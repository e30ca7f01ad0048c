package io.github.dualjit.solver.shared;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The unbound kernels of one model, kept so that new parameters or data compile nothing. */
final class Kernels {
  final Model model;
  final Lazy<ValueKernel> value;
  final Lazy<GradientKernel> gradient;
  final Lazy<JacobianKernel> jacobian;
  final Lazy<HessianKernel> hessian;
  final Lazy<ProductKernel> jacobianTimesVector;
  final Lazy<JacobianKernel> sparseJacobian;
  final Lazy<HessianProductKernel> hessianTimesVector;

  private final Jit jit;
  private final Map<List<String>, BatchKernel> batches = new ConcurrentHashMap<>();
  private final Map<List<?>, Kernels> variants = new ConcurrentHashMap<>();

  Kernels(Jit jit, Model model) {
    this.jit = jit;
    this.model = model;
    value = new Lazy<>(() -> jit.value(model));
    gradient = new Lazy<>(() -> jit.gradient(model));
    jacobian = new Lazy<>(() -> jit.jacobian(model));
    hessian = new Lazy<>(() -> jit.hessian(model));
    jacobianTimesVector = new Lazy<>(() -> jit.jacobianTimesVector(model));
    sparseJacobian = new Lazy<>(() -> jit.sparseJacobian(model));
    hessianTimesVector = new Lazy<>(() -> jit.hessianTimesVector(model));
  }

  BatchKernel batch(List<String> perRow) {
    return batches.computeIfAbsent(perRow, names -> jit.batch(model, names));
  }

  /**
   * The kernels of a model that an adapter derives from this one. They are known by a description
   * of the change, since comparing models would read all their data, or write their ranges out.
   */
  Kernels of(List<?> description, Supplier<Model> variant) {
    return variants.computeIfAbsent(description, key -> new Kernels(jit, variant.get()));
  }
}
