package io.github.dualjit.jmh.workload;

import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.jmh.rival.Operation;
import io.github.dualjit.rounding.FloatFormat;
import java.util.ArrayList;
import java.util.List;

/**
 * The catalogue. To drive one contestant by hand, in a JVM of its own:
 *
 * <pre>{@code
 * Call call = Workloads.named("rosenbrock-grad-10").prepare(Contestant.MASKED);
 * double value = call.run();
 * }</pre>
 */
public final class Workloads {
  private Workloads() {}

  /** Returns the whole programs, each with its target. */
  public static List<Program> programs() {
    return List.of(
        new Rosenbrock.WithGradient(2, 1.5),
        new Rosenbrock.WithGradient(10, 1.0),
        new Rosenbrock.WithGradient(1000, 0.7),
        new Rosenbrock.WithGradient(100_000, 0.8),
        new Rosenbrock.WithHessian(10, 1.25),
        new Rosenbrock.WithHessian(20, 1.25),
        new Rosenbrock.WithSparseHessian(1000, 1.1),
        new Ackley(0.7),
        new SquaredProduct(1.0),
        new SumOfExponentials(0.7),
        new RunningProducts(1.25),
        new SinExp(1.1),
        new SumOfPowers(1.0),
        new GaussBatch(0.45),
        new GaussBatchFloat(0.7),
        new Rosenbrock.Accumulated(1000, 1.1),
        new LennardJones(0.65),
        new Logistic(0.3),
        new Reprojection(1.1),
        new Brusselator(1.25));
  }

  /** Returns every case of a single operation on dual numbers. */
  public static List<DualOp> dualOps() {
    List<DualOp> all = new ArrayList<>();
    for (int partials : new int[] {3, 4, 8}) {
      for (Operation operation : Operation.values()) {
        all.add(new DualOp(operation, partials, false));
        all.add(new DualOp(operation, partials, true));
      }
    }
    return all;
  }

  public static List<Rounding> roundings() {
    return List.of(new Rounding(FloatFormat.BFLOAT16), new Rounding(FloatFormat.E4M3));
  }

  /** Returns Rosenbrock's gradient at any size from 2. */
  public static Program rosenbrock(int n) {
    return new Rosenbrock.WithGradient(n, 1.25);
  }

  /**
   * Finds a workload; {@code rosenbrock-grad-N}, {@code fused-N} and {@code fit-N} take any size.
   */
  public static Workload named(String id) {
    if (Example.ids().contains(id)) {
      return new Structured(Example.named(id));
    }
    List<? extends Workload> family =
        id.startsWith("dual-op") ? dualOps() : id.startsWith("round") ? roundings() : programs();
    for (Workload workload : family) {
      if (workload.id().equals(id)) {
        return workload;
      }
    }
    if (!id.matches("(rosenbrock-grad|fused|fit)-[0-9]{1,9}")) {
      throw new IllegalArgumentException("no workload is called " + id);
    }
    int size = Integer.parseInt(id.substring(id.lastIndexOf('-') + 1));
    if (id.startsWith("fit")) {
      return new Fit(size);
    }
    return id.startsWith("fused") ? new FusedPass(size) : rosenbrock(size);
  }
}
