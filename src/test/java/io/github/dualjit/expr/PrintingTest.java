package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.exp;
import static io.github.dualjit.expr.Functions.sin;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.TreeEvaluator.onSmallStack;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.function.DoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintingTest {
  private static final Variable X = variable("x");

  @Property(seed = "11", tries = 600)
  void printingParsesBack(@ForAll long seed, @ForAll @IntRange(max = 150) int size) {
    Expr tree = RandomTrees.wild(seed, size);
    for (Expr expression : List.of(tree, tree.derivative(X))) {
      List<String> names = Model.of(expression).variables().stream().map(Variable::name).toList();
      assertEquals(
          List.of(expression), Formula.parse(expression.toString(), names, List.of()).outputs());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(1 - x)^2 + 100*(y - x^2)^2",
        "-x^2",
        "(-x)^2",
        "(-2)^x",
        "-2^x",
        "-(2)",
        "-(-2)",
        "-0.0",
        "a - (b - c)",
        "a/(b*c)",
        "a*(-b)",
        "(a^b)^c",
        "1e-7*x + 1.5e300",
        "sum(x)",
        "where(!(x < 0) && (y > -1 || y != y), -Infinity, NaN)",
        "quantize(x, e5m2, toward_zero, saturate)",
        "quantize(x, e4m3, stochastic(r + 1, 8))"
      })
  void ordinaryTextIsPrintedAsWritten(String text) {
    assertEquals(text, Formula.parse(text).outputs().get(0).toString());
  }

  @Test
  void sharedSubtreesBecomeDefinitionsWithFreeNames() {
    Expr shared = exp(sin(X.plus(variable("_t1"))));
    assertEquals("_t2 = exp(sin(x + _t1)); _t2*_t2", shared.times(shared).toString());
  }

  @Test
  void aDeepChainNeedsNoStack() throws Exception {
    checkShape(
        start -> {
          Expr chain = X.plus(start);
          for (int i = 0; i < 100_000; i++) {
            chain = sin(chain).plus(X);
          }
          return chain;
        },
        200_000);
  }

  @Test
  void heavySharingNeedsNoExponentialWalk() throws Exception {
    checkShape(
        start -> {
          Expr f = X.plus(start);
          for (int i = 0; i < 300; i++) {
            f = f.plus(f).times(constant(0.5));
          }
          return f;
        },
        600);
  }

  private static void checkShape(DoubleFunction<Expr> shape, int operations) throws Exception {
    Expr first = shape.apply(0.0);
    Expr copy = shape.apply(0.0);
    assertEquals(first.hashCode(), copy.hashCode());
    assertTrue(onSmallStack(() -> first.equals(copy)));
    assertNotEquals(first, shape.apply(-0.0));
    String text = onSmallStack(first::toString);
    assertTrue(text.length() < 20 * operations);
    assertTrue(onSmallStack(() -> Formula.parse(text).equals(Model.of(copy))));
    Expr derivative = onSmallStack(() -> first.derivative(X));
    assertTrue(TreeEvaluator.distinctNodes(derivative) < 4 * operations);
    Model model = Model.of(first);
    assertTrue(onSmallStack(() -> model.equals(Streams.read(Streams.write(model)))));
  }
}
