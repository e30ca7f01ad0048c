package io.github.dualjit.layout;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Address;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Position;
import io.github.dualjit.routine.Regions;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/**
 * Gives each array one dimension, or two if it has rows. The terms of an address are added from the
 * outermost loop's to the innermost's, so that each partial sum is computed as seldom as it can be.
 */
final class Addressing extends CommandRewriter {
  private final Wholes wholes;
  private final Regions regions;

  private final Map<Storage, Storage> flat = new HashMap<>();

  Addressing(Routine routine) {
    super(routine.values());

    wholes = values.wholes;
    regions = new Regions(graph, routine.body());
  }

  @Override
  public Storage storage(Storage storage) {
    if (!flat.containsKey(storage)) {
      flat.put(storage, flattened(storage));
    }
    return flat.get(storage);
  }

  private Storage flattened(Storage storage) {
    Storage.Either either = storage.either();
    if (either != null) {
      Storage spare = either.spare();
      return storage(either.array()).or(spare == null ? null : storage(spare));
    }
    return storage.hasRows()
        ? storage.reshaped(Position.shapeOfRows(storage, wholes))
        : storage.reshaped(storage.isScratch() ? wholes.product(storage.dimensions) : NONE);
  }

  @Override
  public Access access(Access access) {
    Position position = Position.of(access, wholes);
    int column = ordered(Affine.of(graph, position.column()));
    return position.row() == NONE
        ? Access.of(storage(access.storage()), column)
        : Access.of(storage(access.storage()), position.row(), column);
  }

  private int ordered(Affine form) {
    TreeSet<Long> byRank = new TreeSet<>();
    for (int node : form.terms().keySet()) {
      byRank.add((long) regions.rank(node) << 32 | node);
    }
    int sum = wholes.of(0);
    for (long key : byRank) {
      sum = wholes.add(sum, wholes.multiply((int) key, wholes.of(form.coefficient((int) key))));
    }
    return wholes.add(sum, wholes.of(form.constant()));
  }

  /** The node that chooses the Java array of an access that it has made, or none. */
  static int rowOf(Access access) {
    return access.subscripts().length == 1 ? NONE : access.subscripts()[0];
  }

  /** The place in that array, with nodes where the lines will be. */
  static Address partsOf(Access access, Graph graph) {
    int node = access.subscripts()[access.subscripts().length - 1];
    if (graph.isWholeConstant(node)) {
      // An entry that cannot exist is in code that binding has found never to run.
      return Address.fixed(Math.max(0, (int) graph.whole(node)));
    }
    int offset = 0;
    if (hasConstant(node, Instruction.WHOLE_ADD, graph)) {
      offset = (int) graph.whole(graph.operand(node, 1));
      node = graph.operand(node, 0);
    }
    boolean hasBase = graph.instruction(node) == Instruction.WHOLE_ADD;
    int term = hasBase ? graph.operand(node, 1) : node;
    int base = hasBase ? graph.operand(node, 0) : NONE;
    return hasConstant(term, Instruction.WHOLE_MULTIPLY, graph)
        ? new Address(
            offset, base, (int) graph.whole(graph.operand(term, 1)), graph.operand(term, 0))
        : new Address(offset, base, 1, term);
  }

  private static boolean hasConstant(int node, Instruction instruction, Graph graph) {
    return graph.instruction(node) == instruction && graph.isWholeConstant(graph.operand(node, 1));
  }
}
