package io.github.dualjit.routine;

import io.github.dualjit.graph.Graph;
import java.util.List;

/**
 * A model, or a derivative of one, as commands.
 *
 * @param outputs the array that the model's outputs are stored in, in order
 * @param variables the arrays of the variables, in order
 */
public record Routine(Values values, List<Command> body, Storage outputs, List<Storage> variables) {
  public Routine with(List<Command> otherBody) {
    Routine next = new Routine(values, otherBody, outputs, variables);
    assert RoutineVerifier.accepts(next);
    return next;
  }

  public Graph graph() {
    return values.graph;
  }

  @Override
  public String toString() {
    return RoutinePrinter.print(this);
  }
}
