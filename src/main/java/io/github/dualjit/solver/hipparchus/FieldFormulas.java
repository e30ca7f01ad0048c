package io.github.dualjit.solver.hipparchus;

import static io.github.dualjit.expr.Functions.cbrt;
import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.copysign;
import static io.github.dualjit.expr.Functions.detach;
import static io.github.dualjit.expr.Functions.floor;
import static io.github.dualjit.expr.Functions.ldexp;
import static io.github.dualjit.expr.Functions.log2;
import static io.github.dualjit.expr.Functions.max;
import static io.github.dualjit.expr.Functions.rint;
import static io.github.dualjit.expr.Functions.sqrt;
import static io.github.dualjit.expr.Functions.where;

import io.github.dualjit.expr.Condition;
import io.github.dualjit.expr.Expr;

/** The operations of a Hipparchus field that no built-in function has the meaning of. */
final class FieldFormulas {
  private FieldFormulas() {}

  /** Hipparchus takes the slope at a zero from its sign, where the built-in function has 0. */
  static Expr abs(Expr x) {
    return copysign(1, x).times(x);
  }

  static Expr copySign(Expr x, Expr sign) {
    return copysign(1, sign).times(abs(x));
  }

  /** Zero, with the derivatives of its argument. */
  static Expr addendum(Expr x) {
    return x.minus(detach(x));
  }

  /** As {@code FastMath.IEEEremainder}, which rounds the quotient and so is not the JDK's. */
  static Expr remainder(Expr x, Expr y) {
    // Working on the magnitude gives a zero result the sign of x.
    Expr size = abs(x);
    Expr quotient = rint(size.div(y));
    Condition overflows = abs(quotient).equalTo(Double.POSITIVE_INFINITY).and(y.notEqualTo(0));
    Expr rest = where(overflows, addendum(size), size.minus(y.times(quotient)));
    // An infinite y must not meet its zero quotient.
    return copysign(1, x).times(where(quotient.equalTo(0), size, rest));
  }

  static Expr rootN(Expr x, int n) {
    if (n == 2) {
      return sqrt(x);
    }
    if (n == 3) {
      return cbrt(x);
    }
    // Unlike a constant NaN, the square root makes the derivatives NaN too.
    Expr ofNegative = n % 2 == 0 ? sqrt(x) : x.negate().pow(1.0 / n).negate();
    return where(x.lessThan(0), ofNegative, x.pow(1.0 / n));
  }

  static Expr ulp(Expr x) {
    Expr size = abs(x);
    Expr guess = floor(log2(size));
    // Just under a power of two, the logarithm rounds up to a whole number.
    Expr exponent = where(ldexp(constant(1), guess).greaterThan(size), guess.minus(1), guess);
    return ldexp(constant(1), max(exponent, Double.MIN_EXPONENT).minus(52));
  }
}
