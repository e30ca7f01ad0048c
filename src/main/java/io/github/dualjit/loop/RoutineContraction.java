package io.github.dualjit.loop;

import io.github.dualjit.derive.Contraction;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Regions;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import java.util.BitSet;

/**
 * Applies {@link Contraction} to a routine whose mirrors still name the values of their origins.
 */
public final class RoutineContraction {
  private RoutineContraction() {}

  /**
   * Rewrites it.
   *
   * @param modelNodes how many nodes the graph had before it was differentiated
   * @param isChecked whether results that are not finite can be computed again
   */
  public static Routine of(Routine given, int modelNodes, boolean isChecked) {
    Graph graph = given.graph();
    BitSet written = new BitSet();
    written.set(0, modelNodes);
    for (Command command : Commands.all(given.body())) {
      Access target = Commands.target(command);
      if (command instanceof Branch branch) {
        Nodes.claim(graph, written, branch.condition());
      } else if (target != null && !target.storage().isDerivative) {
        Nodes.claim(graph, written, Commands.uses(command));
      }
    }
    int[] roots = Commands.allUses(given.body());
    Regions regions = new Regions(graph, given.body());
    Contraction.Divisors invariant =
        new Contraction.Divisors() {
          @Override
          public boolean isShared(int quotient) {
            Regions.Region region = regions.of(quotient);
            return region.owner instanceof Loop
                && regions.rank(graph.operand(quotient, 1)) < region.start;
          }
        };
    Contraction contraction =
        new Contraction(
            graph,
            Nodes.order(graph, new BitSet(), roots),
            roots,
            written,
            isChecked ? invariant : null);
    Rewriter rewriter =
        new Rewriter(given.values(), false) {
          @Override
          protected int intercept(int node) {
            return contraction.of(node);
          }
        };
    return given.with(rewriter.body(given.body()));
  }
}
