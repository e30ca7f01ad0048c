package io.github.dualjit.kernel;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Variable;
import java.util.Optional;

/**
 * The place in a model where a value or a partial first stopped being finite, or where an overflow
 * or an underflow lost a value.
 *
 * <pre>{@code
 * Model model = Formula.parse("1 + sqrt(x)");
 * Diagnosis found = Jit.standard().diagnose(model, new double[] {0}).orElseThrow();
 * found.subexpression(); // sqrt(x)
 * found.variable(); // x: the value is finite, but the partial by x is not
 * }</pre>
 *
 * <p>A diagnosis is immutable and may be shared between threads.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface Diagnosis {
  /**
   * Names the place.
   *
   * @return the subexpression whose value or partial is not finite, or that left the range
   */
  Expr subexpression();

  /**
   * Gives what the subexpression was applied to.
   *
   * @return a new array with the value of each of its arguments
   */
  double[] arguments();

  /**
   * Gives what the subexpression came to.
   *
   * @return its value, which is finite if it underflowed, or if only a partial is not
   */
  double value();

  /**
   * Tells a failed value from a failed partial.
   *
   * @return empty if the value stopped being finite, else the variable whose partial did
   */
  Optional<Variable> variable();

  /**
   * Explains the finding to a person. The wording may change.
   *
   * @return the subexpression, its arguments and what is not finite
   */
  @Override
  String toString();
}
