package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.ArrayList;
import java.util.List;

/** Makes a model's outputs into one: their sum, with the weights that start the vector port. */
public final class WeightedSum {
  private final Routine routine;
  private final Values values;
  private final Builder builder;
  private final Storage weights;
  private final boolean masked;

  private WeightedSum(Routine routine, boolean masked) {
    this.routine = routine;
    this.masked = masked;
    values = routine.values();
    builder = values.builder;
    weights = Storage.view("weights", Port.VECTOR.number(), values.wholes.of(0), NONE);
  }

  /** If it is {@code masked}, a zero weight drops even an output that is not finite. */
  public static Routine of(Routine routine, boolean masked) {
    List<Command> body = new ArrayList<>();
    int total = new WeightedSum(routine, masked).total(routine.body(), body);
    Access output = Access.of(routine.outputs(), routine.values().wholes.of(0));
    body.add(new Store(output, total == NONE ? routine.values().builder.zero() : total));
    return routine.with(body);
  }

  /** Copies a body, and returns the sum of its weighted outputs, or none if it has none. */
  private int total(List<Command> body, List<Command> into) {
    int total = NONE;
    for (Command command : body) {
      int term = NONE;
      if (command instanceof Store store && store.to().storage().equals(routine.outputs())) {
        term = weighted(values.load(store.to().in(weights), into), store.value());
      } else if (command instanceof Loop loop) {
        List<Command> inner = new ArrayList<>();
        int each = total(loop.body(), inner);
        List<Sum> sums = new ArrayList<>(loop.sums());
        if (each != NONE) {
          term = values.newReal();
          sums.add(new Sum(term, builder.zero(), each, true));
        }
        into.add(new Loop(loop.range(), inner, sums, loop.carries()));
      } else {
        into.add(command);
      }
      total =
          total == NONE || term == NONE
              ? Math.max(total, term)
              : builder.apply(Ops.ADD, total, term);
    }
    return total;
  }

  private int weighted(int weight, int value) {
    int product = builder.apply(Ops.MULTIPLY, weight, value);
    int counts = builder.apply(Ops.NOT_EQUAL, weight, builder.zero());
    return masked ? builder.apply(Ops.WHERE, counts, product, builder.zero()) : product;
  }
}
