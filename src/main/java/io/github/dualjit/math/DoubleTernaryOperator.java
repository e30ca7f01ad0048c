package io.github.dualjit.math;

/** The three-argument sibling of {@link java.util.function.DoubleBinaryOperator}. */
public interface DoubleTernaryOperator {
  double applyAsDouble(double a, double b, double c);
}
