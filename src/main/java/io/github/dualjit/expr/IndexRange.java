package io.github.dualjit.expr;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index and the whole numbers that it runs over, both ends included. {@link Structures#range}
 * makes one.
 *
 * <pre>{@code
 * Variable i = variable("i");
 * Expr norm = range(i, 0, 99).sum(entry("x", i).pow(2));   // sum(i = 0..99, x[i]^2)
 * }</pre>
 *
 * <p>Inside a term or a loop, the index hides any other meaning of its name. Ranges are immutable,
 * equal by value and may be shared between threads.
 */
public final class IndexRange {
  final Variable index;
  final Expr first;
  final Expr last;

  IndexRange(Variable index, Expr first, Expr last) {
    this.index = index;
    this.first = first;
    this.last = last;
  }

  /**
   * Adds the terms, in a fixed order of the compiler's choice.
   *
   * @param term the term for each value of the index
   * @return their sum, which is 0 if there are none
   */
  public Expr sum(Expr term) {
    return over(ScriptOps.SUM, term);
  }

  /**
   * Multiplies the factors, in a fixed order of the compiler's choice.
   *
   * @param factor the factor for each value of the index
   * @return their product, which is 1 if there are none
   */
  public Expr prod(Expr factor) {
    return over(ScriptOps.PROD, factor);
  }

  /**
   * Takes the greatest term. Ties are as in a fold from the left, and NaN wins.
   *
   * @param term the term for each value of the index
   * @return the greatest, which is negative infinity if there are none
   */
  public Expr max(Expr term) {
    return over(ScriptOps.MAX, term);
  }

  /**
   * Takes the least term. Ties are as in a fold from the left, and NaN wins.
   *
   * @param term the term for each value of the index
   * @return the least, which is infinity if there are none
   */
  public Expr min(Expr term) {
    return over(ScriptOps.MIN, term);
  }

  /**
   * Takes the logarithm of the sum of the terms' exponentials, without overflow.
   *
   * @param term the term for each value of the index
   * @return that logarithm, which is negative infinity if there are none
   */
  public Expr logsumexp(Expr term) {
    return over(ScriptOps.LOGSUMEXP, term);
  }

  private Expr over(Op op, Expr term) {
    return new Expr(Node.named(op, index.name(), Place.NOWHERE, first.node, last.node, term.node));
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof IndexRange that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<Expr> parts() {
    return List.of(index, first, last);
  }

  @Override
  public String toString() {
    return index + " = " + first + ".." + last;
  }
}
