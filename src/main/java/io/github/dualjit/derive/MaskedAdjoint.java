package io.github.dualjit.derive;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.kernel.Strategy;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A sweep back over a graph under the rule of {@link BadFactors}. */
public final class MaskedAdjoint {
  private MaskedAdjoint() {}

  /**
   * The gradient of a root, or of its masked tangent if there is a direction.
   *
   * @param choicesOffset where in the vector port the rule's choices begin
   */
  public static Derivatives of(
      Builder builder, int root, int[] variables, @Nullable Seeds direction, int choicesOffset) {
    Graph graph = builder.graph();
    Dependence dependence = new Dependence(graph, variables);
    int[] roots = {root};
    if (direction != null) {
      ChainRule masked = new ChainRule(builder, true, new BitSet());
      int[] tangent =
          new Forward(masked, dependence, true, null)
              .differentiate(roots, direction, false)
              .nodes();
      roots[0] =
          tangent.length == 0 ? builder.zero() : Resolution.moving(masked, tangent).of(tangent[0]);
    }
    int[] choices = new int[BadFactors.WEIGHTS];
    for (int i = 0; i < choices.length; i++) {
      choices[i] = graph.input(Port.VECTOR, choicesOffset + i);
    }
    ChainRule chain = new ChainRule(builder, false, new BitSet());
    Matrix first =
        new Reverse(chain, dependence, false, new IntList())
            .under(new BadFactors(chain, choices))
            .differentiate(roots);
    int[] none = {};
    return new Derivatives(first, new Matrix(), none, none, Strategy.REVERSE, 0, false, 0);
  }
}
