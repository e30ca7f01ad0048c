package io.github.dualjit.graph;

import io.github.dualjit.op.Ops;

/**
 * The parts of {@code logsumexp}, which is {@code m + log1p(sum(exp(t - m)) - 1)} for the greatest
 * term {@code m}, held fixed. The ones that the greatest terms contribute are counted apart, so
 * that they cannot swamp the rest.
 */
public final class LogSumExp {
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
    int share = builder.apply(Ops.named("exp"), builder.apply(Ops.GAP, term, greatest));
    return builder.apply(Ops.SUBTRACT, share, tie(term, greatest));
  }

  /** The result, from the sums of the ties and of the rests. */
  public int finish(int greatest, int ties, int rests) {
    int others = builder.apply(Ops.SUBTRACT, ties, builder.constant(1));
    int gain = builder.apply(Ops.named("log1p"), builder.apply(Ops.ADD, rests, others));
    return builder.apply(Ops.ADD, builder.apply(Ops.named("detach"), greatest), gain);
  }
}
