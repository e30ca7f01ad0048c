package io.github.dualjit;

import static io.github.dualjit.Models.array;
import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.Functions.where;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.TreeEvaluator;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Shapes that have broken other expression compilers, on a small stack and in a small heap. */
class HardShapesTest {
  @Test
  void eachGivesTheRightValueAndSlope() throws Exception {
    assertEquals("", ChildJvm.run(Shapes.class, "-Xmx256m", "-XX:TieredStopAtLevel=1"));
  }

  @Test
  void aZeroNeedsNoMoreHeapThanTheKernel() throws Exception {
    assertEquals("", ChildJvm.run(Norms.class, "-Xmx160m"));
  }

  static final class Norms {
    public static void main(String[] arguments) {
      Model ranges = Formula.parse("sum(g = 0..2999, log(1 + sqrt(sum(k = 0..7, x[8*g + k]^2))))");
      for (Model model :
          List.of(ranges, Model.of(ranges.outputs(), ranges.variables(), List.of()))) {
        HessianKernel kernel = Jit.standard().sparseHessian(model);
        double[] x = Models.array(model.variableCount(), i -> i < 8 ? 0 : 1);
        double[] entries = new double[kernel.layout().size()];
        kernel.evaluate(x, new double[x.length], entries);
        assertEquals(8, Arrays.stream(entries).filter(entry -> !Double.isFinite(entry)).count());
      }
    }
  }

  static final class Shapes {
    private static final Variable X = variable("x");

    public static void main(String[] arguments) throws Exception {
      TreeEvaluator.onSmallStack(
          () -> {
            deepText();
            deepTrees();
            horner();
            unlikeTerms();
            branches();
            longProductOnTheSlowPath();
            return null;
          });
    }

    private static void check(Expr output, double x, double value, double slope) {
      for (Backend backend : List.of(Backend.BYTECODE, Backend.INTERPRETER)) {
        double[] gradient = new double[1];
        Jit jit = Jit.standard().with(backend);
        double actual = jit.gradient(Model.of(output)).evaluate(new double[] {x}, gradient);
        assertEquals(value, actual, 1e-10 * Math.abs(value));
        assertEquals(slope, gradient[0], 1e-7 * Math.abs(slope));
      }
    }

    private static Expr parse(String text) {
      return Formula.parse(text).outputs().get(0);
    }

    private static void deepText() {
      check(parse("(".repeat(100_000) + "x" + ")".repeat(100_000)), 3, 3, 1);
      check(parse("-".repeat(20_001) + "x"), 3, -3, -1);
      // The endless tower of the root of 2 is 2, and y = x^y gives its slope.
      double root = Math.sqrt(2);
      check(parse("x^".repeat(20_000) + "x"), root, 2, 4 / (root * (1 - Math.log(2))));
    }

    private static void deepTrees() {
      Expr chain = X;
      for (int i = 0; i < 50_000; i++) {
        chain = chain.times(2).plus(X).minus(3).times(0.5);
      }
      check(chain, 3, 3, 25_001);
      Expr doubling = X;
      for (int i = 0; i < 300; i++) {
        doubling = doubling.plus(doubling).times(0.5);
      }
      check(doubling, 3, 3, 1);
    }

    private static void horner() {
      Expr polynomial = constant(1);
      double x = 0.9999;
      double value = 1;
      double slope = 0;
      for (int i = 0; i < 40_000; i++) {
        polynomial = polynomial.times(X).plus(2.5 + i);
        slope = slope * x + value;
        value = value * x + (2.5 + i);
      }
      check(polynomial, x, value, slope);
    }

    /** Term k applies the functions that the digits of k name, so no two have one shape. */
    private static void unlikeTerms() {
      List<UnaryOperator<Expr>> functions =
          List.of(
              Functions::sin,
              Functions::cos,
              Functions::tanh,
              Functions::atan,
              Functions::asinh,
              Functions::logistic,
              Functions::softplus,
              Functions::erf);
      List<Expr> terms = new ArrayList<>();
      for (int k = 1; k <= 20_000; k++) {
        Expr term = X.plus(k * 1e-5);
        for (int digits = k; digits > 0; digits /= functions.size()) {
          term = functions.get(digits % functions.size()).apply(term);
        }
        terms.add(term);
      }
      Expr total = Functions.sum(terms);
      double rise = TreeEvaluator.at(total, 0.5 + 1e-4) - TreeEvaluator.at(total, 0.5 - 1e-4);
      check(total, 0.5, TreeEvaluator.at(total, 0.5), rise / 2e-4);
    }

    private static void branches() {
      Expr wide = parse("where(x > 0, sum(i = 1..5000, i*sqrt(x)), sum(i = 1..5000, (x + i)^2))");
      double triangle = 5000 * 5001 / 2.0;
      check(wide, 4, 2 * triangle, triangle / 4);
      check(wide, -1, 4999 * 5000.0 * 9999 / 6, 2 * (triangle - 5000));
      Expr nested = X;
      for (int i = 5000; i > 0; i--) {
        nested = where(X.lessThan(i), X.times(i), nested);
      }
      check(nested, 4320.5, 4320.5 * 4321, 4321);
    }

    /** Its forward partials, all at once, would not fit in this heap. */
    private static void longProductOnTheSlowPath() {
      int n = 5000;
      Expr product = Models.variables(n).stream().map(Expr.class::cast).reduce(Expr::times).get();
      double[] gradient = new double[n];
      Jit.standard()
          .gradient(Model.of(Functions.sqrt(product)))
          .evaluate(array(n, i -> i == 77 ? 0 : 1), gradient);
      assertArrayEquals(array(n, i -> i == 77 ? Double.POSITIVE_INFINITY : 0), gradient);
    }
  }
}
