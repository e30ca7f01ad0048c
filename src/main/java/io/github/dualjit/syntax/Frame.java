package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operator that waits for its right operand, or a bracket that waits to be closed. */
final class Frame {
  /** What a frame waits for. */
  enum Kind {
    OPERATOR(""),
    GROUP("')'"),
    CALL("',' or ')'"),
    /** A call of the text's own function. */
    INVOCATION("',' or ')'"),
    SUBSCRIPT("']'"),
    QUESTION("':' and the other branch"),
    LOWER_BOUND("'..', as in sum(i = 0..9, x[i])"),
    UPPER_BOUND("',' and the term, as in sum(i = 0..9, x[i])"),
    RANGE_TERM("')'"),
    GUESS("',' and what is to be zero, as in root(z = 1, z^2 - a)"),
    BRACKET_END("',' and what is to be zero, as in root(z = 0..9, z^2 - a)"),
    EQUATION("')'"),
    QUANTIZED("',' and a format, as in quantize(x, e4m3)"),
    RANDOM_BITS("',' and the number of random bits, as in stochastic(r, 8)");

    final String awaited;

    Kind(String awaited) {
      this.awaited = awaited;
    }
  }

  Kind kind;
  final int start;
  final String name;
  private final @Nullable Op op;

  /** How tightly an operator binds. Zero for a bracket, which no operator can close. */
  int precedence;

  int arguments;
  int decimalComma = -1;
  @Nullable RoundingClause rounding;

  Frame(Kind kind, int start, String name, @Nullable Op op) {
    this.kind = kind;
    this.start = start;
    this.name = name;
    this.op = op;
  }

  Op op() {
    return Objects.requireNonNull(op);
  }
}
