package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a generic method on traced variables. */
final class Trace {
  private volatile @Nullable UnsupportedOperationException refused;

  private Trace() {}

  static Model model(int variableCount, Function<Traced[], Traced[]> method) {
    if (variableCount < 1) {
      throw new IllegalArgumentException(
          "a trace has " + variableCount + " variables: expected at least 1");
    }
    Trace trace = new Trace();
    List<Variable> variables = new ArrayList<>();
    Traced[] x = new Traced[variableCount];
    for (int i = 0; i < variableCount; i++) {
      variables.add(Functions.variable("x[" + i + "]"));
      x[i] = new Traced(variables.get(i), trace);
    }
    return Model.of(trace.outputs(method.apply(x)), variables, List.of());
  }

  private List<Expr> outputs(Traced[] results) {
    // A method that caught a refusal went on along a path that real numbers would not take.
    UnsupportedOperationException caught = refused;
    if (caught != null) {
      throw caught;
    }
    List<Expr> outputs = new ArrayList<>();
    for (Traced result : Objects.requireNonNull(results, "the traced method returned null")) {
      if (result == null) {
        throw new NullPointerException(
            "output " + outputs.size() + " of the traced method is null");
      }
      requireOwn(result);
      outputs.add(result.formula);
    }
    return outputs;
  }

  /** The trace that the numbers depend on, or null if all are constants. */
  static @Nullable Trace common(Traced... numbers) {
    Trace common = null;
    for (Traced number : numbers) {
      if (common == null) {
        common = number.trace;
      } else {
        common.requireOwn(number);
      }
    }
    return common;
  }

  // Every trace names its variables alike, so a stranger would pass for one of this trace's.
  private void requireOwn(Traced number) {
    if (number.trace != null && number.trace != this) {
      throw new IllegalArgumentException(
          "a number depends on the variables of another trace: compute it again from this"
              + " trace's arguments, and clear any cache that holds it");
    }
  }

  UnsupportedOperationException refusal() {
    UnsupportedOperationException refusal =
        new UnsupportedOperationException(
            "a traced number that depends on a variable has no value to read, test or compare,"
                + " since the model must hold at every point: choose with"
                + " HipparchusAdapter.whereLess(a, b, then, otherwise), or write the method on"
                + " doubles and read it with Code.of");
    if (refused == null) {
      refused = refusal;
    }
    return refusal;
  }
}
