package io.github.dualjit.graph;

import io.github.dualjit.op.Ops;

/**
 * The parts of {@code logsumexp}, which is {@code m + log1p(sum(exp(t - m)) - 1)} for the greatest
 * term {@code m}, held fixed. The ones that the greatest terms contribute are counted apart, so
 * that they cannot swamp the rest.
 */
public final class LogSumExp {
  /**
   * With m held fixed, the square of the greatest term's slope is added to the curvature and taken
   * away again. That swamps the curvature of a huge term.
   */
  public enum Form {
    PLAIN,
    /** Its derivatives are NaN where m is huge, which leaves them to the slow path. */
    GUARDED,
    /** Here m moves, so that nothing cancels. That makes each term depend on all others. */
    CENTRED;

    /** For derivatives up to this order, in this arithmetic. */
    public static Form of(int order, Arithmetic arithmetic) {
      boolean isGuarded = arithmetic.exponents() == Arithmetic.Exponents.GUARDED;
      return order < 2 ? PLAIN : arithmetic.isWide() ? CENTRED : isGuarded ? GUARDED : PLAIN;
    }
  }

  // Below these, the curvature of a power or an exponential keeps nine digits, or three in a float.
  private static final double HUGE_DOUBLE = 0x1p20;
  private static final double HUGE_FLOAT = 0x1p12;

  private final Builder builder;

  public LogSumExp(Builder builder) {
    this.builder = builder;
  }

  int of(int[] terms) {
    int greatest = terms[0];
    for (int i = 1; i < terms.length; i++) {
      greatest = builder.apply(Ops.named("max"), greatest, terms[i]);
    }
    int[] ties = new int[terms.length];
    int[] rests = new int[terms.length];
    for (int i = 0; i < terms.length; i++) {
      ties[i] = tie(terms[i], greatest);
      rests[i] = rest(terms[i], greatest);
    }
    return finish(greatest, builder.apply(Ops.SUM, ties), builder.apply(Ops.SUM, rests));
  }

  /** One if a term is the greatest, and otherwise zero. */
  public int tie(int term, int greatest) {
    int equal = builder.apply(Ops.EQUAL, term, greatest);
    return builder.apply(Ops.WHERE, equal, builder.constant(1), builder.zero());
  }

  /** What a term contributes beyond its {@link #tie}. */
  public int rest(int term, int greatest) {
    int gap = builder.apply(Ops.SUBTRACT, builder.apply(Ops.GAP, term, greatest), drift(greatest));
    int share = builder.apply(Ops.named("exp"), gap);
    return builder.apply(Ops.SUBTRACT, share, tie(term, greatest));
  }

  /** The result, from the sums of the ties and of the rests. */
  public int finish(int greatest, int ties, int rests) {
    int others = builder.apply(Ops.SUBTRACT, ties, builder.constant(1));
    int total = builder.apply(Ops.ADD, guarded(rests, greatest), others);
    int gain = builder.apply(Ops.named("log1p"), total);
    return builder.apply(Ops.ADD, centre(greatest), gain);
  }

  /** One that is not finite is held fixed in every form, so that all fail alike. */
  private int centre(int greatest) {
    return builder.logSumExpForm() == Form.CENTRED
        ? builder.apply(Ops.WHERE, isFinite(greatest), greatest, detached(greatest))
        : detached(greatest);
  }

  /** A zero that moves as the centre does. */
  private int drift(int greatest) {
    return builder.logSumExpForm() == Form.CENTRED
        ? builder.apply(Ops.GAP, centre(greatest), greatest)
        : builder.zero();
  }

  private int isFinite(int node) {
    int size = builder.apply(Ops.named("abs"), node);
    return builder.apply(Ops.LESS, size, builder.constant(Double.POSITIVE_INFINITY));
  }

  private int guarded(int rests, int greatest) {
    if (builder.logSumExpForm() != Form.GUARDED) {
      return rests;
    }
    int size = builder.apply(Ops.named("abs"), greatest);
    int limit = builder.constant(builder.arithmetic().single() ? HUGE_FLOAT : HUGE_DOUBLE);
    int isHuge =
        builder.apply(Ops.AND, builder.apply(Ops.GREATER, size, limit), isFinite(greatest));
    int slope = builder.apply(Ops.WHERE, isHuge, builder.constant(Double.NaN), builder.constant(1));
    return builder.apply(Ops.MOVING, detached(rests), slope, rests);
  }

  private int detached(int node) {
    return builder.apply(Ops.named("detach"), node);
  }
}
