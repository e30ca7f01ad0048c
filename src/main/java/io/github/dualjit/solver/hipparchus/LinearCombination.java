package io.github.dualjit.solver.hipparchus;

import static io.github.dualjit.expr.Functions.detach;
import static io.github.dualjit.expr.Functions.fma;
import static io.github.dualjit.expr.Functions.isfinite;
import static io.github.dualjit.expr.Functions.where;

import io.github.dualjit.expr.Expr;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import org.hipparchus.util.MathUtils;

/** A sum of products that survives cancellation, as Hipparchus's geometry expects. */
final class LinearCombination {
  private LinearCombination() {}

  static Traced of(Traced[] a, Traced[] b) {
    MathUtils.checkDimension(a.length, b.length);
    Traced[] factors = Arrays.copyOf(a, 2 * a.length);
    System.arraycopy(b, 0, factors, a.length, b.length);
    Trace trace = Trace.common(factors);
    if (trace != null) {
      return new Traced(compensated(a, b), trace);
    }
    return Traced.of(a.length == 0 ? 0 : MathArrays.linearCombination(values(a), values(b)));
  }

  private static double[] values(Traced[] constants) {
    return Arrays.stream(constants).mapToDouble(Traced::getReal).toArray();
  }

  /** Adds back the exact rounding error of each product and each sum. */
  private static Expr compensated(Traced[] a, Traced[] b) {
    Expr sum = a[0].formula.times(b[0].formula);
    if (a.length == 1) {
      return sum;
    }
    Expr error = fma(a[0].formula, b[0].formula, sum.negate());
    for (int i = 1; i < a.length; i++) {
      Expr product = a[i].formula.times(b[i].formula);
      Expr next = sum.plus(product);
      Expr added = next.minus(sum);
      Expr ofSum = sum.minus(next.minus(added)).plus(product.minus(added));
      error = error.plus(ofSum.plus(fma(a[i].formula, b[i].formula, product.negate())));
      sum = next;
    }
    // The error of an infinite sum is NaN.
    return sum.plus(detach(where(isfinite(error), error, 0)));
  }
}
