package io.github.dualjit;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.square;
import static io.github.dualjit.expr.Functions.variable;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Large models and points that several tests use. */
public final class Models {
  private Models() {}

  /** The identity, named {@code same}, which counts its calls. */
  public static UserFunction counted(AtomicLong calls) {
    return UserFunction.of(
        "same",
        u -> {
          calls.incrementAndGet();
          return u;
        },
        u -> 1,
        u -> 0);
  }

  public static List<Variable> variables(int count) {
    return IntStream.range(0, count).mapToObj(i -> variable("x[" + i + "]")).toList();
  }

  /** Built with a plain loop, as users do. */
  public static Model rosenbrock(int n) {
    List<Variable> x = variables(n);
    Expr total = constant(0);
    for (int i = 0; i < n - 1; i++) {
      Expr valley = square(x.get(i + 1).minus(square(x.get(i)))).times(100);
      total = total.plus(valley.plus(square(constant(1).minus(x.get(i)))));
    }
    return Model.of(List.of(total), x, List.of());
  }

  public static double[] array(int length, IntToDoubleFunction entry) {
    double[] array = new double[length];
    Arrays.setAll(array, entry);
    return array;
  }
}
