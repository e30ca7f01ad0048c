package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.commonsmath.CommonsMathAdapter;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.Map;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.optim.nonlinear.vector.constrained.TwiceDifferentiableFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What cannot be done is refused in a heap that holds only a small part of it. */
class EarlyRefusalTest {
  @Test
  void tooLargeARequestIsRefusedBeforeItIsBuilt() throws Exception {
    assertEquals("", ChildJvm.run(Requests.class, "-Xmx96m", "-XX:+ExitOnOutOfMemoryError"));
  }

  static final class Requests {
    private static final Jit JIT = Jit.standard();

    private Requests() {}

    public static void main(String[] args) {
      patterns();
      writeOuts();
      solvers();
    }

    private static void patterns() {
      Model full = Formula.parse("log(sum(i = 1..20000, exp(x[i])))");
      refused(() -> JIT.sparseHessian(full), "Hessian has", "hessianTimesVector");
      refused(() -> JIT.sparseLagrangian(full), "Hessian has", "Limits.withNodes");
      Model declared = Formula.parse("var x[20000]; log(sum(i = 0..19999, exp(x[i])))");
      refused(() -> JIT.sparseLagrangian(declared), "Hessian has", "-Xmx");
      Model running =
          Formula.parse(
              "var x[50000]; s[0] = x[0]; for i = 1..49999; s[i] = s[i-1] + x[i]; s[i]; end");
      refused(() -> JIT.sparseJacobian(running), "Jacobian has", "-Xmx");
      Model product = Formula.parse("sum(i = 1..2000, x[i])*sum(i = 1..2000, y[i])");
      refused(() -> JIT.hessian(product), "Hessian has", "-Xmx");
      Model softmax =
          Formula.parse("var x[9000]; s = sum(i = 0..8999, x[i]); for i = 0..8999; x[i]/s; end");
      refused(() -> JIT.sparseJacobian(softmax), "Jacobian has", "jacobianTimesVector");
    }

    private static void writeOuts() {
      refused(
          () -> Formula.parse("sum(i = 1..6000000, x[i]^2) + sum(i = 1..6000000, y[i])"),
          "rangeTerms");
      refused(() -> Formula.parse("sum(i = 1..2000, x[i]*i) + ".repeat(6000) + "1"), "limit");
      Model wide = Formula.parse("sum(i = 1..3000000, x[i]^2)");
      refused(wide::outputs, "written out", "-Xmx");
      Model deep =
          Formula.parse(
              "var a; h[0] = a; for t = 1..2000000; u = cos(h[t-1]); h[t] = sin(u*a); end; h[2000000]");
      refused(deep::outputs, "written out", "-Xmx");
    }

    private static void solvers() {
      Model tall =
          Formula.parse("var x[15000]; for i = 0..14999; for k = 1..4; x[i]^2 - k; end; end");
      double[] start = new double[15_000];
      refused(
          () -> HipparchusAdapter.of(tall).leastSquares(start), "60000 x 15000", "sparseJacobian");
      refused(() -> CommonsMathAdapter.of(tall).leastSquares(start), "60000 x 15000", "-Xmx");
      Model rates = Formula.parse("var x[15000]; for i = 0..14999; -x[i]; end");
      refused(
          () -> HipparchusAdapter.of(rates).ode().computeMainStateJacobian(0, start, start),
          "15000 x 15000");
      Model bowl = Formula.parse("var x[15000]; sum(i = 0..14999, x[i]^2)");
      TwiceDifferentiableFunction objective =
          (TwiceDifferentiableFunction)
              HipparchusAdapter.of(bowl).objective().getObjectiveFunction();
      refused(() -> objective.hessian(new ArrayRealVector(start)), "15000 x 15000 Hessian");
      Model curve = Formula.parse("sum(i = 1..100, w[i]*sin(i*t))");
      Map<String, double[]> data = Map.of("t", new double[100_000]);
      ArrayRealVector point = new ArrayRealVector(100);
      refused(
          () ->
              HipparchusAdapter.of(curve)
                  .leastSquares(data, point.toArray())
                  .build()
                  .evaluate(point),
          "100000 x 100",
          "reducedLeastSquares");
    }

    private static void refused(Executable request, String... words) {
      String message =
          String.valueOf(assertThrows(IllegalArgumentException.class, request).getMessage());
      for (String word : words) {
        assertTrue(message.contains(word), message);
      }
    }
  }
}
