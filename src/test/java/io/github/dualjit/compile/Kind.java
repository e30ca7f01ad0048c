package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.kernel.ValueKernel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Every kind of kernel that works on one point, behind one way to call it. */
public enum Kind {
  VALUE(true),
  GRADIENT(false),
  JACOBIAN(true),
  SPARSE_JACOBIAN(true),
  HESSIAN(false),
  SPARSE_HESSIAN(false),
  LAGRANGIAN(true),
  JACOBIAN_TIMES_VECTOR(true),
  VECTOR_TIMES_JACOBIAN(true),
  HESSIAN_TIMES_VECTOR(false),
  DUAL(false),
  SEEDED_DUAL(false);

  /** A kernel with its arrays: running it allocates only what the kernel does. */
  public record Call(Runnable action, Outcome outcome) {
    public Outcome run() {
      action.run();
      return outcome;
    }
  }

  /** What an array holds before a call, so that an entry that is not written shows. */
  private static final double UNWRITTEN = -777.25;

  private static final int MOST_PARTIALS = 256;

  private final boolean takesManyOutputs;

  Kind(boolean takesManyOutputs) {
    this.takesManyOutputs = takesManyOutputs;
  }

  public static List<Kind> possibleFor(Model model) {
    return Arrays.stream(values())
        .filter(kind -> kind.takesManyOutputs || model.outputCount() == 1)
        .filter(kind -> kind != DUAL || model.variables().size() <= MOST_PARTIALS)
        .toList();
  }

  boolean takesManyOutputs() {
    return takesManyOutputs;
  }

  boolean isSecondOrder() {
    return List.of(HESSIAN, SPARSE_HESSIAN, LAGRANGIAN, HESSIAN_TIMES_VECTOR).contains(this);
  }

  public Outcome evaluate(Variant variant, Model model, Point point) {
    return compile(variant.compiler(), model).apply(point).run();
  }

  public Function<Point, Call> compile(Compiler compiler, Model model) {
    Kernel kernel = kernel(compiler, model);
    return point -> prepare(kernel, point);
  }

  public Kernel kernel(Compiler compiler, Model model) {
    return switch (this) {
      case VALUE -> compiler.value(model);
      case GRADIENT -> compiler.kernel(model, Goal.GRADIENT);
      case JACOBIAN -> compiler.kernel(model, Goal.JACOBIAN);
      case SPARSE_JACOBIAN -> compiler.kernel(model, Goal.SPARSE_JACOBIAN);
      case HESSIAN -> compiler.kernel(model, Goal.HESSIAN);
      case SPARSE_HESSIAN -> compiler.kernel(model, Goal.SPARSE_HESSIAN);
      case LAGRANGIAN -> compiler.kernel(model, Goal.LAGRANGIAN);
      case JACOBIAN_TIMES_VECTOR -> compiler.kernel(model, Goal.JACOBIAN_TIMES_VECTOR);
      case VECTOR_TIMES_JACOBIAN -> compiler.kernel(model, Goal.VECTOR_TIMES_JACOBIAN);
      case HESSIAN_TIMES_VECTOR -> compiler.kernel(model, Goal.HESSIAN_TIMES_VECTOR);
      case DUAL -> compiler.dual(model, model.variables().size());
      case SEEDED_DUAL -> compiler.dual(model, 1);
    };
  }

  public Call prepare(Kernel kernel, Point at) {
    double[] x = at.x();
    int n = x.length;
    int m = at.weights().length;
    return switch (this) {
      case VALUE -> {
        ValueKernel f = ((ValueKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(m, 0, 0, null);
        yield new Call(() -> f.evaluate(x, out.values()), out);
      }
      case GRADIENT -> {
        GradientKernel f = ((GradientKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(1, n, 0, null);
        yield new Call(() -> out.values()[0] = f.evaluate(x, out.first()), out);
      }
      case JACOBIAN, SPARSE_JACOBIAN -> {
        JacobianKernel f = ((JacobianKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(m, f.layout().size(), 0, f.layout());
        yield new Call(() -> f.evaluate(x, out.values(), out.first()), out);
      }
      case HESSIAN, SPARSE_HESSIAN -> {
        HessianKernel f = ((HessianKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(1, n, f.layout().size(), f.layout());
        yield new Call(() -> out.values()[0] = f.evaluate(x, out.first(), out.second()), out);
      }
      case LAGRANGIAN -> {
        LagrangianKernel f = ((LagrangianKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(1, n, f.layout().size(), f.layout());
        yield new Call(
            () -> out.values()[0] = f.evaluate(x, at.weights(), out.first(), out.second()), out);
      }
      case JACOBIAN_TIMES_VECTOR, VECTOR_TIMES_JACOBIAN -> {
        ProductKernel f = ((ProductKernel) kernel).withParameters(at.parameters());
        boolean byVariable = this == JACOBIAN_TIMES_VECTOR;
        double[] vector = byVariable ? at.direction() : at.weights();
        Outcome out = blank(m, byVariable ? m : n, 0, null);
        yield new Call(() -> f.evaluate(x, vector, out.values(), out.first()), out);
      }
      case HESSIAN_TIMES_VECTOR -> {
        HessianProductKernel f = ((HessianProductKernel) kernel).withParameters(at.parameters());
        Outcome out = blank(1, n, n, null);
        yield new Call(
            () -> out.values()[0] = f.evaluate(x, at.direction(), out.first(), out.second()), out);
      }
      case DUAL, SEEDED_DUAL -> {
        Dual dual = ((Dual) kernel).withParameters(at.parameters());
        Outcome out = blank(1, dual.size(), 0, null);
        yield new Call(() -> evaluate(dual, at, out), out);
      }
    };
  }

  private void evaluate(Dual dual, Point at, Outcome out) {
    if (this == DUAL) {
      dual.evaluate(at.x());
    } else {
      dual.evaluate(at.x(), at.direction());
    }
    out.values()[0] = dual.value();
    for (int i = 0; i < dual.size(); i++) {
      out.first()[i] = dual.partial(i);
    }
  }

  private static Outcome blank(int values, int first, int second, Sparsity layout) {
    return new Outcome(blank(values), blank(first), blank(second), layout);
  }

  /** An array for a kernel to write. */
  public static double[] blank(int length) {
    double[] array = new double[length];
    Arrays.fill(array, UNWRITTEN);
    return array;
  }
}
