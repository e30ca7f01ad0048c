package io.github.dualjit.released;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Calls every kind of kernel of one model, through nothing but the first release's interface. */
final class Calls {
  private static final int MOST_DENSE_VARIABLES = 210;
  private static final int MOST_DUAL_VARIABLES = 32;
  private static final int ROWS = 300;

  private final Jit jit;
  private final Model model;
  private final int n;
  private final int m;
  private final Random random = new Random(1);
  private final double[] parameters;
  private final double[] direction;
  private final double[] weights;
  private final double[] column;
  private final List<double[]> points;
  private final Map<String, List<double[]>> results = new LinkedHashMap<>();

  private Calls(Jit jit, Model model, List<Double> special) {
    this.jit = jit;
    this.model = model;
    n = model.variables().size();
    m = model.outputs().size();
    parameters = Arrays.copyOf(new double[] {0.75, 1.25}, model.parameters().size());
    direction = ordinary(n);
    weights = ordinary(m);
    weights[m - 1] = m > 1 ? 0 : weights[0];
    column = ordinary(ROWS);
    points = List.of(ordinary(n), ordinary(n));
    for (int i = 0; i < special.size(); i++) {
      points.get(1)[i] = special.get(i);
    }
  }

  /** By kind of kernel, all that it wrote at an ordinary point and at the special one. */
  static Map<String, List<double[]>> of(Jit jit, Model model, List<Double> special) {
    Calls calls = new Calls(jit, model, special);
    calls.forAnyOutputs();
    if (calls.m == 1) {
      calls.forOneOutput();
    }
    return calls.results;
  }

  private double[] ordinary(int count) {
    return DoubleStream.generate(
            () -> (float) ((0.5 + random.nextDouble()) * (random.nextInt(4) == 0 ? -1 : 1)))
        .limit(count)
        .toArray();
  }

  private void forAnyOutputs() {
    ValueKernel value = jit.value(model).withParameters(parameters);
    call("value", m, 0, (x, a, b) -> nothing(() -> value.evaluate(x, a)));
    jacobian("jacobian", jit.jacobian(model));
    jacobian("sparseJacobian", jit.sparseJacobian(model));
    ProductKernel jv = jit.jacobianTimesVector(model).withParameters(parameters);
    call("jacobianTimesVector", m, m, (x, a, b) -> nothing(() -> jv.evaluate(x, direction, a, b)));
    ProductKernel vj = jit.vectorTimesJacobian(model).withParameters(parameters);
    call("vectorTimesJacobian", m, n, (x, a, b) -> nothing(() -> vj.evaluate(x, weights, a, b)));
    LagrangianKernel f = jit.sparseLagrangian(model).withParameters(parameters);
    call("sparseLagrangian", n, f.layout().size(), (x, a, b) -> f.evaluate(x, weights, a, b));
  }

  private void forOneOutput() {
    GradientKernel gradient = jit.gradient(model).withParameters(parameters);
    call("gradient", n, 0, (x, a, b) -> gradient.evaluate(x, a));
    if (n <= MOST_DENSE_VARIABLES) {
      hessian("hessian", jit.hessian(model));
    }
    hessian("sparseHessian", jit.sparseHessian(model));
    HessianProductKernel hv = jit.hessianTimesVector(model).withParameters(parameters);
    call("hessianTimesVector", n, n, (x, a, b) -> hv.evaluate(x, direction, a, b));
    Dual seeded = jit.dual(model, 1).withParameters(parameters);
    call("seededDual", 1, 0, (x, a, b) -> read(seeded, () -> seeded.evaluate(x, direction), a));
    if (n <= MOST_DUAL_VARIABLES) {
      Dual dual = jit.dual(model).withParameters(parameters);
      call("dual", n, 0, (x, a, b) -> read(dual, () -> dual.evaluate(x), a));
      batch();
    }
  }

  private void jacobian(String kind, JacobianKernel unbound) {
    JacobianKernel f = unbound.withParameters(parameters);
    call(kind, m, f.layout().size(), (x, a, b) -> nothing(() -> f.evaluate(x, a, b)));
  }

  private void hessian(String kind, HessianKernel unbound) {
    HessianKernel f = unbound.withParameters(parameters);
    call(kind, n, f.layout().size(), f::evaluate);
  }

  /** The first variable is the column, and has its value at the point in one row. */
  private void batch() {
    BatchKernel f =
        jit.batch(model, List.of(model.variables().get(0).name())).withParameters(parameters);
    int k = n - 1;
    call("batchSum", k, 0, (x, a, b) -> f.sum(shared(x), columns(x), a));
    call("leastSquares", k, k * k, (x, a, b) -> f.leastSquares(shared(x), columns(x), a, b));
    atEachPoint(
        "batch",
        x -> {
          double[][] out = new double[n + 2][ROWS];
          f.evaluate(shared(x), columns(x), out[n]);
          f.evaluate(shared(x), columns(x), out[n + 1], Arrays.copyOf(out, n));
          return out;
        });
  }

  private static double[] shared(double[] x) {
    return Arrays.copyOfRange(x, 1, x.length);
  }

  private double[][] columns(double[] x) {
    column[ROWS - 2] = x[0];
    return new double[][] {column};
  }

  private static double read(Dual dual, Runnable evaluation, double[] partials) {
    evaluation.run();
    IntStream.range(0, partials.length).forEach(i -> partials[i] = dual.partial(i));
    return dual.value();
  }

  private static double nothing(Runnable evaluation) {
    evaluation.run();
    return 0;
  }

  private interface Evaluation {
    double run(double[] x, double[] first, double[] second);
  }

  private void call(String kind, int firstLength, int secondLength, Evaluation evaluation) {
    atEachPoint(
        kind,
        x -> {
          double[] first = new double[firstLength];
          double[] second = new double[secondLength];
          return new double[][] {{evaluation.run(x, first, second)}, first, second};
        });
  }

  private void atEachPoint(String kind, Function<double[], double[][]> evaluation) {
    List<double[]> written = new ArrayList<>();
    for (double[] x : points) {
      written.add(Arrays.stream(evaluation.apply(x)).flatMapToDouble(Arrays::stream).toArray());
    }
    results.put(kind, written);
  }
}
