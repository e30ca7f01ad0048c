package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.Field;
import org.hipparchus.util.Binary64;
import org.jspecify.annotations.Nullable;

/**
 * The number that {@link HipparchusAdapter#trace} hands to generic code. It records what is
 * computed from it, and is immutable.
 *
 * <p>A number that depends on no variable behaves as a {@link Binary64}. Any other has no value
 * yet, so {@code getReal}, {@code norm}, {@code round}, {@code getExponent}, {@code isZero}, {@code
 * isNaN}, {@code isFinite}, {@code isInfinite} and {@code hashCode} throw an {@link
 * UnsupportedOperationException}. So does {@code equals}, unless both have the same formula.
 */
@SuppressWarnings("exports") // a transitive dependency would break users who lack Hipparchus
public final class Traced implements CalculusFieldElement<Traced> {
  final Expr formula;

  /** The run on whose variables this depends, or null for a constant. */
  final @Nullable Trace trace;

  Traced(Expr formula, @Nullable Trace trace) {
    this.formula = formula;
    this.trace = trace;
  }

  static Traced of(double value) {
    return new Traced(Functions.constant(value), null);
  }

  static Traced whereLess(Traced a, Traced b, Traced then, Traced otherwise) {
    if (Trace.common(a, b) == null) {
      return a.getReal() < b.getReal() ? then : otherwise;
    }
    return new Traced(
        Functions.where(a.formula.lessThan(b.formula), then.formula, otherwise.formula),
        Trace.common(a, b, then, otherwise));
  }

  private Traced map(UnaryOperator<Binary64> onValue, UnaryOperator<Expr> onFormula) {
    return trace == null
        ? of(onValue.apply(value()).getReal())
        : new Traced(onFormula.apply(formula), trace);
  }

  private Traced combine(
      Traced other, BinaryOperator<Binary64> onValues, BinaryOperator<Expr> onFormulas) {
    Trace common = Trace.common(this, other);
    return common == null
        ? of(onValues.apply(value(), other.value()).getReal())
        : new Traced(onFormulas.apply(formula, other.formula), common);
  }

  private Binary64 value() {
    return new Binary64(getReal());
  }

  // The interface's other questions about the value all come through here.
  @Override
  public double getReal() {
    if (trace != null) {
      throw trace.refusal();
    }
    return formula.constantValue().orElseThrow();
  }

  @Override
  public boolean isZero() {
    return getReal() == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Traced that
        && ((trace == that.trace && formula.equals(that.formula)) || value().equals(that.value()));
  }

  // A hash of the formula would let a map tell apart numbers whose values are equal.
  @Override
  public int hashCode() {
    return Double.hashCode(getReal());
  }

  @Override
  public String toString() {
    return formula.toString();
  }

  @Override
  public Field<Traced> getField() {
    return TracedField.INSTANCE;
  }

  @Override
  public Traced newInstance(double value) {
    return of(value);
  }

  @Override
  public Traced add(Traced other) {
    return combine(other, Binary64::add, Expr::plus);
  }

  @Override
  public Traced subtract(Traced other) {
    return combine(other, Binary64::subtract, Expr::minus);
  }

  @Override
  public Traced multiply(Traced other) {
    return combine(other, Binary64::multiply, Expr::times);
  }

  @Override
  public Traced divide(Traced other) {
    return combine(other, Binary64::divide, Expr::div);
  }

  @Override
  public Traced pow(Traced other) {
    return combine(other, Binary64::pow, Expr::pow);
  }

  @Override
  public Traced hypot(Traced other) {
    return combine(other, Binary64::hypot, Functions::hypot);
  }

  @Override
  public Traced atan2(Traced other) {
    return combine(other, Binary64::atan2, Functions::atan2);
  }

  @Override
  public Traced remainder(Traced other) {
    return combine(other, Binary64::remainder, FieldFormulas::remainder);
  }

  @Override
  public Traced copySign(Traced other) {
    return combine(other, Binary64::copySign, FieldFormulas::copySign);
  }

  @Override
  public Traced remainder(double divisor) {
    return remainder(of(divisor));
  }

  @Override
  public Traced scalb(int n) {
    return map(x -> x.scalb(n), x -> Functions.ldexp(x, n));
  }

  @Override
  public Traced rootN(int n) {
    return map(x -> x.rootN(n), x -> FieldFormulas.rootN(x, n));
  }

  @Override
  public Traced negate() {
    return map(Binary64::negate, Expr::negate);
  }

  @Override
  public Traced reciprocal() {
    return map(Binary64::reciprocal, x -> Functions.constant(1).div(x));
  }

  @Override
  public Traced abs() {
    return map(Binary64::abs, FieldFormulas::abs);
  }

  @Override
  public Traced ulp() {
    return map(Binary64::ulp, FieldFormulas::ulp);
  }

  @Override
  public Traced getAddendum() {
    return map(Binary64::getAddendum, FieldFormulas::addendum);
  }

  @Override
  public Traced toDegrees() {
    return map(Binary64::toDegrees, x -> x.times(Math.toDegrees(1)));
  }

  @Override
  public Traced toRadians() {
    return map(Binary64::toRadians, x -> x.times(Math.toRadians(1)));
  }

  @Override
  public Traced sign() {
    return map(Binary64::sign, Functions::sign);
  }

  @Override
  public Traced floor() {
    return map(Binary64::floor, Functions::floor);
  }

  @Override
  public Traced ceil() {
    return map(Binary64::ceil, Functions::ceil);
  }

  @Override
  public Traced rint() {
    return map(Binary64::rint, Functions::rint);
  }

  @Override
  public Traced square() {
    return map(Binary64::square, Functions::square);
  }

  @Override
  public Traced sqrt() {
    return map(Binary64::sqrt, Functions::sqrt);
  }

  @Override
  public Traced cbrt() {
    return map(Binary64::cbrt, Functions::cbrt);
  }

  @Override
  public Traced exp() {
    return map(Binary64::exp, Functions::exp);
  }

  @Override
  public Traced expm1() {
    return map(Binary64::expm1, Functions::expm1);
  }

  @Override
  public Traced log() {
    return map(Binary64::log, Functions::log);
  }

  @Override
  public Traced log1p() {
    return map(Binary64::log1p, Functions::log1p);
  }

  @Override
  public Traced log10() {
    return map(Binary64::log10, Functions::log10);
  }

  @Override
  public Traced sin() {
    return map(Binary64::sin, Functions::sin);
  }

  @Override
  public Traced cos() {
    return map(Binary64::cos, Functions::cos);
  }

  @Override
  public Traced tan() {
    return map(Binary64::tan, Functions::tan);
  }

  @Override
  public Traced asin() {
    return map(Binary64::asin, Functions::asin);
  }

  @Override
  public Traced acos() {
    return map(Binary64::acos, Functions::acos);
  }

  @Override
  public Traced atan() {
    return map(Binary64::atan, Functions::atan);
  }

  @Override
  public Traced sinh() {
    return map(Binary64::sinh, Functions::sinh);
  }

  @Override
  public Traced cosh() {
    return map(Binary64::cosh, Functions::cosh);
  }

  @Override
  public Traced tanh() {
    return map(Binary64::tanh, Functions::tanh);
  }

  @Override
  public Traced asinh() {
    return map(Binary64::asinh, Functions::asinh);
  }

  @Override
  public Traced acosh() {
    return map(Binary64::acosh, Functions::acosh);
  }

  @Override
  public Traced atanh() {
    return map(Binary64::atanh, Functions::atanh);
  }

  @Override
  public Traced linearCombination(Traced[] a, Traced[] b) {
    return LinearCombination.of(a, b);
  }

  @Override
  public Traced linearCombination(Traced a1, Traced b1, Traced a2, Traced b2) {
    return linearCombination(new Traced[] {a1, a2}, new Traced[] {b1, b2});
  }

  @Override
  public Traced linearCombination(
      Traced a1, Traced b1, Traced a2, Traced b2, Traced a3, Traced b3) {
    return linearCombination(new Traced[] {a1, a2, a3}, new Traced[] {b1, b2, b3});
  }

  @Override
  public Traced linearCombination(
      Traced a1, Traced b1, Traced a2, Traced b2, Traced a3, Traced b3, Traced a4, Traced b4) {
    return linearCombination(new Traced[] {a1, a2, a3, a4}, new Traced[] {b1, b2, b3, b4});
  }
}
