package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;

/**
 * The partials that the variables start with.
 *
 * @param directions how many the caller gives for each variable; -1 makes partial i be by variable
 *     i
 * @param offset where in the vector port the given ones begin
 */
public record Seeds(int directions, int offset) implements LeafPartials {
  public static final Seeds UNIT = new Seeds(-1, 0);

  public boolean isUnit() {
    return directions < 0;
  }

  /** How many partials there are. */
  public int width(int variables) {
    return isUnit() ? variables : directions;
  }

  @Override
  public void plant(Graph graph, int variable, Matrix row) {
    if (isUnit()) {
      row.add(variable, graph.constant(1));
    }
    for (int i = 0; i < directions; i++) {
      row.add(i, graph.input(Port.VECTOR, offset + variable * directions + i));
    }
  }
}
