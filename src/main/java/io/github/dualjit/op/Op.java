package io.github.dualjit.op;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One operation: its names, how to compute it and its partial derivatives. The parser, printer,
 * folder, differentiator and both back ends read this entry and know no function by name.
 *
 * <p>Two entries are equal if they are the same object or have equal {@link #key()}s.
 */
public final class Op {
  /** The arity of sums and products. */
  public static final int VARIADIC = -1;

  /**
   * The rules of a quotient or a logarithm for partials that are taken relative to its operand, as
   * {@code u_i/u}. They form no {@code 1/u^2}, which would underflow long before the terms do.
   *
   * @param reduced has the slopes and curvatures without their powers of the inverse
   */
  public record Relative(Rule inverse, Op reduced) {}

  /**
   * Slopes and curvatures that fall off as powers of a size, and so underflow where that is huge.
   */
  public record Decay(Rule size, double slopePower, double curvaturePower) {}

  private final Entry entry;

  Op(Entry entry) {
    this.entry = entry;
  }

  public String name() {
    return entry.name;
  }

  public List<String> aliases() {
    return entry.aliases;
  }

  public int arity() {
    return entry.arity;
  }

  public Instruction instruction() {
    return entry.instruction;
  }

  /** Whether formula text calls it by name. Operators and the compiler's helpers are not. */
  public boolean isNamedFunction() {
    return entry.namedFunction;
  }

  /** What an entry made at run time stands for, such as a rounder. Null for the built-in table. */
  public @Nullable Object key() {
    return entry.key;
  }

  /** The Java code of an {@link Instruction#CALL}. */
  public Code code() {
    return Objects.requireNonNull(entry.code, entry.name);
  }

  /** The formula that computes a {@link Instruction#REWRITTEN} operation, if it has one. */
  public @Nullable Rule expansion() {
    return entry.expansion;
  }

  /** Whether it has no rules, and is replaced by its {@link #expansion()} to be differentiated. */
  public boolean isMacro() {
    return entry.macro;
  }

  /** The entry to compute with under single precision. Its result is rounded to float. */
  public Op inSinglePrecision() {
    return entry.singleForm == null ? this : entry.singleForm;
  }

  /** The entry to compute with in loops, which has a {@link #blockOwner()}, or this one. */
  public Op inLoops() {
    return entry.loopForm == null ? this : entry.loopForm;
  }

  /**
   * The class whose static method {@code block(arguments..., result, work, count)} does to whole
   * arrays, bit for bit, what {@link #code()} does to numbers. Null if there is none.
   */
  public @Nullable Class<?> blockOwner() {
    return entry.blockOwner;
  }

  /**
   * The partial by one argument as mathematics, in functions that have a text form. Null if it is
   * structurally zero.
   *
   * @throws IllegalArgumentException if a user's function did not supply it
   */
  public @Nullable Rule slope(int argument) {
    if (entry.missingSlopes != null) {
      throw new IllegalArgumentException(entry.missingSlopes);
    }
    return entry.arity == VARIADIC ? Rule.ONE : entry.slopes[argument];
  }

  /** Whether {@link #slope} may be asked for. A user's function can be without. */
  public boolean hasSlopes() {
    return entry.missingSlopes == null;
  }

  /** The same partial as kernels compute it: accurate in the tails and right at the edges. */
  public @Nullable Rule carefulSlope(int argument) {
    Rule careful = entry.arity == VARIADIC ? null : entry.carefulSlopes[argument];
    return careful == null ? slope(argument) : careful;
  }

  /**
   * The second partial as kernels compute it. Null if it is structurally zero.
   *
   * @throws IllegalArgumentException if a user's function did not supply it
   */
  public @Nullable Rule curvature(int first, int second) {
    int row = Math.max(first, second);
    int column = Math.min(first, second);
    if (entry.curvatures != null) {
      return entry.curvatures[row * (row + 1) / 2 + column];
    }
    Rule slope = carefulSlope(column);
    return slope == null ? null : RuleCalculus.derivative(this, slope, row);
  }

  /** The condition under which anything of an argument reaches the result. Null for always. */
  public @Nullable Rule taken(int argument) {
    return entry.arity == VARIADIC ? null : entry.taken[argument];
  }

  /** How a partial of the first argument passes through, where its slope alone could overflow. */
  public @Nullable Rule scaling() {
    return entry.scaling;
  }

  public @Nullable Relative relative() {
    return entry.relative;
  }

  public @Nullable Decay decay() {
    return entry.decay;
  }

  /** Whether a partial's rule can give a number where the value is NaN, and must be overruled. */
  public boolean needsDomainCheck() {
    return entry.needsDomainCheck;
  }

  /** Whether the result is never negative, nor {@code -0.0}. */
  public boolean isUnsigned() {
    return entry.unsigned;
  }

  /** Whether the result is NaN whenever this argument is. */
  public boolean passesNaN(int argument) {
    return !entry.hidesNaN && !instruction().isCondition() && taken(argument) == null;
  }

  /** Computes the operation in double precision. A variadic one folds from the left. */
  public double evaluate(double... arguments) {
    if (equals(Ops.LOGSUMEXP)) {
      return logSumExp(arguments);
    }
    if (arity() == VARIADIC) {
      boolean product = equals(Ops.PROD);
      double result = arguments[0];
      for (int i = 1; i < arguments.length; i++) {
        result = product ? result * arguments[i] : result + arguments[i];
      }
      return result;
    }
    if (entry.expansion != null) {
      return RuleCalculus.evaluate(entry.expansion, arguments, Double.NaN);
    }
    if (entry.code != null) {
      return entry.code.apply(arguments, 0);
    }
    int last = arguments.length - 1;
    return instruction().apply(arguments[0], arguments[Math.min(1, last)], arguments[last]);
  }

  private static double logSumExp(double[] terms) {
    double greatest = Double.NEGATIVE_INFINITY;
    for (double term : terms) {
      greatest = Math.max(greatest, term);
    }
    double total = 0;
    for (double term : terms) {
      total += term == greatest ? 1 : Math.exp(term - greatest);
    }
    return greatest + Math.log(total);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (entry.key != null && other instanceof Op op && entry.key.equals(op.entry.key));
  }

  @Override
  public int hashCode() {
    return entry.name.hashCode();
  }

  @Override
  public String toString() {
    return entry.name;
  }
}
