package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a loop subtracts products from an array, has a factor that is the same at each step carry
 * the sign. No number changes.
 */
public final class SignHoisting extends LoopPass {
  private final Graph graph;

  private SignHoisting(Graph graph) {
    this.graph = graph;
  }

  public static Routine of(Routine routine) {
    return routine.with(new SignHoisting(routine.graph()).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    // Most loops have no such product, and are spared the walk.
    Variation inside = null;
    List<Command> body = new ArrayList<>();
    for (Command command : loop.body()) {
      if (command instanceof AddTo add && isNegatedProduct(add.value())) {
        if (inside == null) {
          inside = new Variation(graph, List.of(loop));
        }
        body.add(new AddTo(add.to(), hoisted(add.value(), inside)));
      } else {
        copy(command, body);
      }
    }
    into.add(loop.with(body));
  }

  private boolean isNegatedProduct(int node) {
    return graph.instruction(node) == Instruction.NEGATE
        && graph.instruction(graph.operand(node, 0)) == Instruction.MULTIPLY;
  }

  private int hoisted(int term, Variation inside) {
    int[] factors = graph.operands(graph.operand(term, 0));
    int fixed = inside.varies(factors[0]) ? 1 : 0;
    return inside.varies(factors[fixed])
        ? term
        : graph.add(Ops.MULTIPLY, graph.add(Ops.NEGATE, factors[fixed]), factors[1 - fixed]);
  }
}
