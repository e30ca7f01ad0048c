package io.github.dualjit.expr;

import static io.github.dualjit.expr.Calls.call;
import static io.github.dualjit.expr.Calls.fold;

import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.List;

/**
 * The leaves of an expression and the built-in functions, meant to be imported statically.
 *
 * <pre>{@code
 * Variable x = variable("x"), y = variable("y");
 * Expr f = exp(x.negate()).times(hypot(x, y));
 * }</pre>
 *
 * <p>These methods only build a tree, and any thread may call them. When the tree is evaluated, an
 * argument outside a function's domain gives NaN and never an exception. Angles are in radians. A
 * null argument is a {@link NullPointerException}.
 */
public final class Functions {
  private Functions() {}

  /**
   * Makes a named input.
   *
   * @param name Unicode letters, digits and {@code _}, not starting with a digit, and perhaps a
   *     subscript as in {@code x[3]}, or several as in {@code W[1, 2]}
   * @return the variable
   * @throws IllegalArgumentException if that is not a name, or is {@code inf}, {@code Infinity} or
   *     {@code NaN}
   */
  public static Variable variable(String name) {
    return new Variable(Node.input(Names.requireValid(name)));
  }

  /**
   * Makes a number.
   *
   * @param value any double; every NaN becomes {@link Double#NaN}
   * @return the constant
   */
  public static Expr constant(double value) {
    return new Expr(Node.constant(value));
  }

  /**
   * Adds terms in a fixed order of the compiler's choice.
   *
   * @param terms the terms
   * @return their sum, or the constant 0 if there are none
   */
  public static Expr sum(List<? extends Expr> terms) {
    return terms.isEmpty() ? constant(0) : call(Ops.SUM, terms);
  }

  /**
   * Multiplies factors in a fixed order of the compiler's choice.
   *
   * @param factors the factors
   * @return their product, or the constant 1 if there are none
   */
  public static Expr prod(List<? extends Expr> factors) {
    return factors.isEmpty() ? constant(1) : call(Ops.PROD, factors);
  }

  /**
   * A power, with the special cases of {@link Math#pow}.
   *
   * @param x the base
   * @param y the exponent
   * @return {@code pow(x, y)}
   */
  public static Expr pow(Expr x, Expr y) {
    return call("pow", x, y);
  }

  /**
   * As {@link #pow(Expr, Expr)}, with a constant.
   *
   * @param x the base
   * @param y the exponent
   * @return {@code pow(x, y)}
   */
  public static Expr pow(Expr x, double y) {
    return pow(x, constant(y));
  }

  /**
   * As {@link #pow(Expr, Expr)}, with a constant.
   *
   * @param x the base
   * @param y the exponent
   * @return {@code pow(x, y)}
   */
  public static Expr pow(double x, Expr y) {
    return pow(constant(x), y);
  }

  /**
   * The product {@code x*x}.
   *
   * @param x the argument
   * @return {@code square(x)}
   */
  public static Expr square(Expr x) {
    return call("square", x);
  }

  /**
   * The square root.
   *
   * @param x the argument
   * @return {@code sqrt(x)}
   */
  public static Expr sqrt(Expr x) {
    return call("sqrt", x);
  }

  /**
   * The real cube root.
   *
   * @param x the argument
   * @return {@code cbrt(x)}
   */
  public static Expr cbrt(Expr x) {
    return call("cbrt", x);
  }

  /**
   * The length {@code sqrt(x^2 + y^2)}, without overflow or underflow on the way.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code hypot(x, y)}
   */
  public static Expr hypot(Expr x, Expr y) {
    return call("hypot", x, y);
  }

  /**
   * As {@link #hypot(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code hypot(x, y)}
   */
  public static Expr hypot(Expr x, double y) {
    return hypot(x, constant(y));
  }

  /**
   * The value {@code x*y + z}, rounded once.
   *
   * @param x a factor
   * @param y the other factor
   * @param z the addend
   * @return {@code fma(x, y, z)}
   */
  public static Expr fma(Expr x, Expr y, Expr z) {
    return call("fma", x, y, z);
  }

  /**
   * The value {@code x*2^n}.
   *
   * @param x the number to scale
   * @param n the exponent, which is truncated to an integer and has no derivative
   * @return {@code ldexp(x, n)}
   */
  public static Expr ldexp(Expr x, Expr n) {
    return call("ldexp", x, n);
  }

  /**
   * As {@link #ldexp(Expr, Expr)}, with a constant.
   *
   * @param x the number to scale
   * @param n the exponent, which is truncated to an integer and has no derivative
   * @return {@code ldexp(x, n)}
   */
  public static Expr ldexp(Expr x, double n) {
    return ldexp(x, constant(n));
  }

  /**
   * The exponential.
   *
   * @param x the argument
   * @return {@code exp(x)}
   */
  public static Expr exp(Expr x) {
    return call("exp", x);
  }

  /**
   * Two to a power.
   *
   * @param x the argument
   * @return {@code exp2(x)}
   */
  public static Expr exp2(Expr x) {
    return call("exp2", x);
  }

  /**
   * Ten to a power.
   *
   * @param x the argument
   * @return {@code exp10(x)}
   */
  public static Expr exp10(Expr x) {
    return call("exp10", x);
  }

  /**
   * The value {@code exp(x) - 1}, accurate near 0.
   *
   * @param x the argument
   * @return {@code expm1(x)}
   */
  public static Expr expm1(Expr x) {
    return call("expm1", x);
  }

  /**
   * The natural logarithm.
   *
   * @param x the argument
   * @return {@code log(x)}
   */
  public static Expr log(Expr x) {
    return call("log", x);
  }

  /**
   * The logarithm to base 2.
   *
   * @param x the argument
   * @return {@code log2(x)}
   */
  public static Expr log2(Expr x) {
    return call("log2", x);
  }

  /**
   * The logarithm to base 10.
   *
   * @param x the argument
   * @return {@code log10(x)}
   */
  public static Expr log10(Expr x) {
    return call("log10", x);
  }

  /**
   * The value {@code log(1 + x)}, accurate near 0.
   *
   * @param x the argument
   * @return {@code log1p(x)}
   */
  public static Expr log1p(Expr x) {
    return call("log1p", x);
  }

  /**
   * The sine.
   *
   * @param x the argument
   * @return {@code sin(x)}
   */
  public static Expr sin(Expr x) {
    return call("sin", x);
  }

  /**
   * The cosine.
   *
   * @param x the argument
   * @return {@code cos(x)}
   */
  public static Expr cos(Expr x) {
    return call("cos", x);
  }

  /**
   * The tangent.
   *
   * @param x the argument
   * @return {@code tan(x)}
   */
  public static Expr tan(Expr x) {
    return call("tan", x);
  }

  /**
   * The inverse sine.
   *
   * @param x the argument
   * @return {@code asin(x)}
   */
  public static Expr asin(Expr x) {
    return call("asin", x);
  }

  /**
   * The inverse cosine.
   *
   * @param x the argument
   * @return {@code acos(x)}
   */
  public static Expr acos(Expr x) {
    return call("acos", x);
  }

  /**
   * The inverse tangent.
   *
   * @param x the argument
   * @return {@code atan(x)}
   */
  public static Expr atan(Expr x) {
    return call("atan", x);
  }

  /**
   * The angle of the point (x, y), from -pi to pi.
   *
   * @param y the ordinate
   * @param x the abscissa
   * @return {@code atan2(y, x)}
   */
  public static Expr atan2(Expr y, Expr x) {
    return call("atan2", y, x);
  }

  /**
   * The value {@code sin(x)/x}, smooth at 0 and without a factor of pi.
   *
   * @param x the argument
   * @return {@code sinc(x)}
   */
  public static Expr sinc(Expr x) {
    return call("sinc", x);
  }

  /**
   * The hyperbolic sine.
   *
   * @param x the argument
   * @return {@code sinh(x)}
   */
  public static Expr sinh(Expr x) {
    return call("sinh", x);
  }

  /**
   * The hyperbolic cosine.
   *
   * @param x the argument
   * @return {@code cosh(x)}
   */
  public static Expr cosh(Expr x) {
    return call("cosh", x);
  }

  /**
   * The hyperbolic tangent.
   *
   * @param x the argument
   * @return {@code tanh(x)}
   */
  public static Expr tanh(Expr x) {
    return call("tanh", x);
  }

  /**
   * The inverse hyperbolic sine.
   *
   * @param x the argument
   * @return {@code asinh(x)}
   */
  public static Expr asinh(Expr x) {
    return call("asinh", x);
  }

  /**
   * The inverse hyperbolic cosine.
   *
   * @param x the argument
   * @return {@code acosh(x)}
   */
  public static Expr acosh(Expr x) {
    return call("acosh", x);
  }

  /**
   * The inverse hyperbolic tangent.
   *
   * @param x the argument
   * @return {@code atanh(x)}
   */
  public static Expr atanh(Expr x) {
    return call("atanh", x);
  }

  /**
   * The sigmoid {@code 1/(1 + exp(-x))}, accurate in both tails.
   *
   * @param x the argument
   * @return {@code logistic(x)}
   */
  public static Expr logistic(Expr x) {
    return call("logistic", x);
  }

  /**
   * The value {@code log(1 + exp(x))}, without overflow.
   *
   * @param x the argument
   * @return {@code softplus(x)}
   */
  public static Expr softplus(Expr x) {
    return call("softplus", x);
  }

  /**
   * The value {@code log(exp(x) + exp(y))}, without overflow.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code logaddexp(x, y)}
   */
  public static Expr logaddexp(Expr x, Expr y) {
    return call("logaddexp", x, y);
  }

  /**
   * As {@link #logaddexp(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code logaddexp(x, y)}
   */
  public static Expr logaddexp(Expr x, double y) {
    return logaddexp(x, constant(y));
  }

  /**
   * The value {@code x*log(y)}, but 0 where {@code x} is 0 and {@code y} is not NaN.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code xlogy(x, y)}
   */
  public static Expr xlogy(Expr x, Expr y) {
    return call("xlogy", x, y);
  }

  /**
   * As {@link #xlogy(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code xlogy(x, y)}
   */
  public static Expr xlogy(double x, Expr y) {
    return xlogy(constant(x), y);
  }

  /**
   * The error function.
   *
   * @param x the argument
   * @return {@code erf(x)}
   */
  public static Expr erf(Expr x) {
    return call("erf", x);
  }

  /**
   * The value {@code 1 - erf(x)}, accurate in the upper tail.
   *
   * @param x the argument
   * @return {@code erfc(x)}
   */
  public static Expr erfc(Expr x) {
    return call("erfc", x);
  }

  /**
   * The standard normal distribution function.
   *
   * @param x the argument
   * @return {@code normcdf(x)}
   */
  public static Expr normcdf(Expr x) {
    return call("normcdf", x);
  }

  /**
   * The gamma function.
   *
   * @param x the argument
   * @return {@code gamma(x)}
   */
  public static Expr gamma(Expr x) {
    return call("gamma", x);
  }

  /**
   * The logarithm of the absolute value of the gamma function.
   *
   * @param x the argument
   * @return {@code lgamma(x)}
   */
  public static Expr lgamma(Expr x) {
    return call("lgamma", x);
  }

  /**
   * The derivative of {@link #lgamma}.
   *
   * @param x the argument
   * @return {@code digamma(x)}
   */
  public static Expr digamma(Expr x) {
    return call("digamma", x);
  }

  /**
   * The logarithm of the odds, which is the inverse of {@link #logistic}.
   *
   * @param p a probability
   * @return {@code logit(p)}
   */
  public static Expr logit(Expr p) {
    return call("logit", p);
  }

  /**
   * The logarithm of {@link #normcdf}, accurate in both tails.
   *
   * @param x the argument
   * @return {@code lognormcdf(x)}
   */
  public static Expr lognormcdf(Expr x) {
    return call("lognormcdf", x);
  }

  /**
   * The inverse of {@link #normcdf}.
   *
   * @param p a probability
   * @return {@code norminv(p)}
   */
  public static Expr norminv(Expr p) {
    return call("norminv", p);
  }

  /**
   * The scaled complementary error function, {@code exp(x^2)*erfc(x)}.
   *
   * @param x the argument
   * @return {@code erfcx(x)}
   */
  public static Expr erfcx(Expr x) {
    return call("erfcx", x);
  }

  /**
   * The inverse of {@link #erf}.
   *
   * @param y a number from -1 to 1
   * @return {@code erfinv(y)}
   */
  public static Expr erfinv(Expr y) {
    return call("erfinv", y);
  }

  /**
   * The logarithm of the absolute value of the beta function.
   *
   * @param a one shape
   * @param b the other
   * @return {@code lbeta(a, b)}
   */
  public static Expr lbeta(Expr a, Expr b) {
    return call("lbeta", a, b);
  }

  /**
   * The regularized lower incomplete gamma function.
   *
   * @param a the shape
   * @param x the upper limit, from 0 on
   * @return {@code gammainc(a, x)}
   */
  public static Expr gammainc(Expr a, Expr x) {
    return call("gammainc", a, x);
  }

  /**
   * The regularized upper incomplete gamma function, {@code 1 - gammainc(a, x)}.
   *
   * @param a the shape
   * @param x the lower limit, from 0 on
   * @return {@code gammaincc(a, x)}
   */
  public static Expr gammaincc(Expr a, Expr x) {
    return call("gammaincc", a, x);
  }

  /**
   * The regularized incomplete beta function.
   *
   * @param a the first shape
   * @param b the second shape
   * @param x the upper limit, from 0 to 1
   * @return {@code betainc(a, b, x)}
   */
  public static Expr betainc(Expr a, Expr b, Expr x) {
    return call("betainc", a, b, x);
  }

  /**
   * The principal branch of the inverse of {@code w*exp(w)}.
   *
   * @param x a number from {@code -1/e} on
   * @return {@code lambertw(x)}
   */
  public static Expr lambertw(Expr x) {
    return call("lambertw", x);
  }

  /**
   * The Bessel function of the first kind and order 0.
   *
   * @param x the argument
   * @return {@code j0(x)}
   */
  public static Expr j0(Expr x) {
    return call("j0", x);
  }

  /**
   * The Bessel function of the first kind and order 1.
   *
   * @param x the argument
   * @return {@code j1(x)}
   */
  public static Expr j1(Expr x) {
    return call("j1", x);
  }

  /**
   * The modified Bessel function of order 0, times {@code exp(-abs(x))}.
   *
   * @param x the argument
   * @return {@code i0e(x)}
   */
  public static Expr i0e(Expr x) {
    return call("i0e", x);
  }

  /**
   * The modified Bessel function of order 1, times {@code exp(-abs(x))}.
   *
   * @param x the argument
   * @return {@code i1e(x)}
   */
  public static Expr i1e(Expr x) {
    return call("i1e", x);
  }

  /**
   * The Voigt profile: a normal density convolved with Cauchy's.
   *
   * @param x the distance from the centre
   * @param sigma the normal density's standard deviation
   * @param gamma the half width of Cauchy's at half its height
   * @return {@code voigt(x, sigma, gamma)}
   */
  public static Expr voigt(Expr x, Expr sigma, Expr gamma) {
    return call("voigt", x, sigma, gamma);
  }

  /**
   * The absolute value. Its derivative at 0 is 0.
   *
   * @param x the argument
   * @return {@code abs(x)}
   */
  public static Expr abs(Expr x) {
    return call("abs", x);
  }

  /**
   * The sign, as {@link Math#signum(double)} gives it. Its derivative is zero.
   *
   * @param x the argument
   * @return {@code sign(x)}
   */
  public static Expr sign(Expr x) {
    return call("sign", x);
  }

  /**
   * Rounds down to a whole number. The derivative is zero.
   *
   * @param x the argument
   * @return {@code floor(x)}
   */
  public static Expr floor(Expr x) {
    return call("floor", x);
  }

  /**
   * Rounds up to a whole number. The derivative is zero.
   *
   * @param x the argument
   * @return {@code ceil(x)}
   */
  public static Expr ceil(Expr x) {
    return call("ceil", x);
  }

  /**
   * Rounds to the nearest whole number, ties to even. The derivative is zero.
   *
   * @param x the argument
   * @return {@code rint(x)}
   */
  public static Expr rint(Expr x) {
    return call("rint", x);
  }

  /**
   * Rounds toward zero to a whole number. The derivative is zero.
   *
   * @param x the argument
   * @return {@code trunc(x)}
   */
  public static Expr trunc(Expr x) {
    return call("trunc", x);
  }

  /**
   * The remainder of floored division, which has the sign of the divisor.
   *
   * @param x the dividend
   * @param y the divisor
   * @return {@code mod(x, y)}
   */
  public static Expr mod(Expr x, Expr y) {
    return call("mod", x, y);
  }

  /**
   * As {@link #mod(Expr, Expr)}, with a constant.
   *
   * @param x the dividend
   * @param y the divisor
   * @return {@code mod(x, y)}
   */
  public static Expr mod(Expr x, double y) {
    return mod(x, constant(y));
  }

  /**
   * One number's magnitude with another's sign.
   *
   * @param x gives the magnitude
   * @param y gives the sign
   * @return {@code copysign(x, y)}
   */
  public static Expr copysign(Expr x, Expr y) {
    return call("copysign", x, y);
  }

  /**
   * As {@link #copysign(Expr, Expr)}, with a constant.
   *
   * @param x gives the magnitude
   * @param y gives the sign
   * @return {@code copysign(x, y)}
   */
  public static Expr copysign(double x, Expr y) {
    return copysign(constant(x), y);
  }

  /**
   * The smaller. NaN wins, and at a tie each argument gets half the derivative.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code min(x, y)}
   */
  public static Expr min(Expr x, Expr y) {
    return call("min", x, y);
  }

  /**
   * As {@link #min(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code min(x, y)}
   */
  public static Expr min(Expr x, double y) {
    return min(x, constant(y));
  }

  /**
   * As {@link #min(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code min(x, y)}
   */
  public static Expr min(double x, Expr y) {
    return min(constant(x), y);
  }

  /**
   * Folds {@link #min(Expr, Expr)} from the left.
   *
   * @param x the first argument
   * @param y the second argument
   * @param more the other arguments
   * @return the least
   */
  public static Expr min(Expr x, Expr y, Expr... more) {
    return fold("min", min(x, y), more);
  }

  /**
   * The larger. NaN wins, and at a tie each argument gets half the derivative.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code max(x, y)}
   */
  public static Expr max(Expr x, Expr y) {
    return call("max", x, y);
  }

  /**
   * As {@link #max(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code max(x, y)}
   */
  public static Expr max(Expr x, double y) {
    return max(x, constant(y));
  }

  /**
   * As {@link #max(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code max(x, y)}
   */
  public static Expr max(double x, Expr y) {
    return max(constant(x), y);
  }

  /**
   * Folds {@link #max(Expr, Expr)} from the left.
   *
   * @param x the first argument
   * @param y the second argument
   * @param more the other arguments
   * @return the greatest
   */
  public static Expr max(Expr x, Expr y, Expr... more) {
    return fold("max", max(x, y), more);
  }

  /**
   * The smaller, where a number wins over NaN.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code minnum(x, y)}
   */
  public static Expr minnum(Expr x, Expr y) {
    return call("minnum", x, y);
  }

  /**
   * As {@link #minnum(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code minnum(x, y)}
   */
  public static Expr minnum(Expr x, double y) {
    return minnum(x, constant(y));
  }

  /**
   * Folds {@link #minnum(Expr, Expr)} from the left.
   *
   * @param x the first argument
   * @param y the second argument
   * @param more the other arguments
   * @return the least
   */
  public static Expr minnum(Expr x, Expr y, Expr... more) {
    return fold("minnum", minnum(x, y), more);
  }

  /**
   * The larger, where a number wins over NaN.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code maxnum(x, y)}
   */
  public static Expr maxnum(Expr x, Expr y) {
    return call("maxnum", x, y);
  }

  /**
   * As {@link #maxnum(Expr, Expr)}, with a constant.
   *
   * @param x the first argument
   * @param y the second argument
   * @return {@code maxnum(x, y)}
   */
  public static Expr maxnum(Expr x, double y) {
    return maxnum(x, constant(y));
  }

  /**
   * Folds {@link #maxnum(Expr, Expr)} from the left.
   *
   * @param x the first argument
   * @param y the second argument
   * @param more the other arguments
   * @return the greatest
   */
  public static Expr maxnum(Expr x, Expr y, Expr... more) {
    return fold("maxnum", maxnum(x, y), more);
  }

  /**
   * The value {@code min(max(x, lo), hi)}.
   *
   * @param x the argument
   * @param lo the lower bound
   * @param hi the upper bound
   * @return {@code clamp(x, lo, hi)}
   */
  public static Expr clamp(Expr x, Expr lo, Expr hi) {
    return call("clamp", x, lo, hi);
  }

  /**
   * As {@link #clamp(Expr, Expr, Expr)}, with constants.
   *
   * @param x the argument
   * @param lo the lower bound
   * @param hi the upper bound
   * @return {@code clamp(x, lo, hi)}
   */
  public static Expr clamp(Expr x, double lo, double hi) {
    return clamp(x, constant(lo), constant(hi));
  }

  /**
   * Selects a branch. Nothing of the other reaches the value or a derivative, not even a NaN.
   *
   * @param condition the test
   * @param a the result where it holds
   * @param b the result elsewhere
   * @return {@code where(condition, a, b)}
   */
  public static Expr where(Condition condition, Expr a, Expr b) {
    return call("where", condition, a, b);
  }

  /**
   * As {@link #where(Condition, Expr, Expr)}, with a constant.
   *
   * @param condition the test
   * @param a the result where it holds
   * @param b the result elsewhere
   * @return {@code where(condition, a, b)}
   */
  public static Expr where(Condition condition, Expr a, double b) {
    return where(condition, a, constant(b));
  }

  /**
   * As {@link #where(Condition, Expr, Expr)}, with a constant.
   *
   * @param condition the test
   * @param a the result where it holds
   * @param b the result elsewhere
   * @return {@code where(condition, a, b)}
   */
  public static Expr where(Condition condition, double a, Expr b) {
    return where(condition, constant(a), b);
  }

  /**
   * As {@link #where(Condition, Expr, Expr)}, with constants.
   *
   * @param condition the test
   * @param a the result where it holds
   * @param b the result elsewhere
   * @return {@code where(condition, a, b)}
   */
  public static Expr where(Condition condition, double a, double b) {
    return where(condition, constant(a), constant(b));
  }

  /**
   * Passes the value on, with a derivative of zero.
   *
   * @param x the argument
   * @return {@code detach(x)}
   */
  public static Expr detach(Expr x) {
    return call("detach", x);
  }

  /**
   * Tests for NaN.
   *
   * @param x the argument
   * @return {@code x != x}
   */
  public static Condition isnan(Expr x) {
    return x.notEqualTo(x);
  }

  /**
   * Tests for a number that is neither infinite nor NaN.
   *
   * @param x the argument
   * @return {@code abs(x) < Infinity}
   */
  public static Condition isfinite(Expr x) {
    return abs(x).lessThan(Double.POSITIVE_INFINITY);
  }

  /**
   * Rounds to a small format, ties to even and without saturation.
   *
   * @param x the argument
   * @param format the format
   * @return {@code quantize(x, format)}
   */
  public static Expr quantize(Expr x, FloatFormat format) {
    return quantize(x, format.rounder(RoundMode.TIES_TO_EVEN, false));
  }

  /**
   * Rounds to a small format, or gives NaN where the format cannot hold the result. The derivative
   * passes straight through, and is zero where the value saturates.
   *
   * @param x the argument
   * @param rounder the format, the mode and the saturation
   * @return the rounded value
   * @throws IllegalArgumentException if the mode is stochastic
   */
  public static Expr quantize(Expr x, Rounder rounder) {
    return call(Quantization.of(rounder), List.of(x));
  }

  /**
   * Rounds stochastically. The random bits are an ordinary input, so kernels stay repeatable.
   *
   * @param x the argument
   * @param rounder the format, a stochastic mode and the saturation
   * @param randomBits a whole number from 0 to {@code 2^bitCount - 1}; any other gives NaN
   * @param bitCount from 1 to 32
   * @return the rounded value
   * @throws IllegalArgumentException if the mode is not stochastic or the bit count is out of range
   */
  public static Expr quantize(Expr x, Rounder rounder, Expr randomBits, int bitCount) {
    return call(Quantization.stochastic(rounder, bitCount), List.of(x, randomBits));
  }
}
