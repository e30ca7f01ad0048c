package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kinds of token. */
enum Token {
  NUMBER,
  NAME,
  /** A name after a library prefix, such as {@code np.exp}. */
  LIBRARY_NAME,
  SUPERSCRIPT,
  OPEN,
  CLOSE,
  OPEN_SUBSCRIPT,
  CLOSE_SUBSCRIPT,
  COMMA,
  DOTS,
  QUESTION,
  COLON,
  DEFINE,
  SEMICOLON,
  END,
  NOT,
  OR(Ops.OR),
  AND(Ops.AND),
  LESS(Ops.LESS),
  AT_MOST(Ops.AT_MOST),
  GREATER(Ops.GREATER),
  AT_LEAST(Ops.AT_LEAST),
  EQUAL(Ops.EQUAL),
  NOT_EQUAL(Ops.NOT_EQUAL),
  PLUS(Ops.ADD),
  MINUS(Ops.SUBTRACT),
  TIMES(Ops.MULTIPLY),
  DIVIDE(Ops.DIVIDE),
  POWER(Ops.POW);

  @SuppressWarnings("ImmutableEnumChecker") // an Op never changes once it is defined
  private final @Nullable Op infix;

  Token() {
    this(null);
  }

  Token(@Nullable Op infix) {
    this.infix = infix;
  }

  boolean isInfix() {
    return infix != null;
  }

  Op infix() {
    return Objects.requireNonNull(infix);
  }
}
