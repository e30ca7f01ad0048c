package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one stage of families as a loop, in whichever way {@link LoopCost} favours. */
final class LoopWriter {
  /** An operand that comes from outside the loop, and the line that loads it. */
  private static final class Input {
    final int[] nodes;
    int line = NONE;

    Input(int[] nodes) {
      this.nodes = nodes;
    }
  }

  private final Workshop shop;
  private final List<Family> members;
  private final Lines lines;
  private final List<Input> inputs = new ArrayList<>();
  private final IdentityHashMap<Family.Source, Input> inputOf = new IdentityHashMap<>();
  private final @Nullable Family summed;
  private final boolean scalar;

  /** Prepares the loop. {@code next} is the family computed straight after it, if there is one. */
  LoopWriter(Workshop shop, List<Family> members, @Nullable Family next) {
    this.shop = shop;
    this.members = members;
    lines = new Lines(shop.places);
    summed = next == null ? null : summedBy(next);
    LoopCost cost = new LoopCost(members.get(0).count);
    for (Family family : members) {
      cost.addOperations(family);
      for (int k = 0; k < family.sources.size(); k++) {
        findInput(family, k, cost);
      }
      Deliveries.Destination destination = shop.deliveries.destinationOf(family);
      if (destination != null && !destination.isAtStart()) {
        cost.addAccess(destination.positions());
      } else if (destination != null || shop.isReadLater(family)) {
        cost.addPlainAccess();
      }
    }
    if (summed != null) {
      cost.addRunningTotal();
    }
    scalar =
        members.get(0).count != Step.ROWS
            && (!new LoopShape(members, Set.of()).vectorizes() || cost.favoursScalar());
  }

  /** The member whose lanes are, after at most one start, the terms of an ordered sum. */
  private @Nullable Family summedBy(Family sum) {
    if (sum.count != 1 || sum.op.instruction() != Instruction.ORDERED_SUM) {
      return null;
    }
    int[] terms = shop.families.terms(sum);
    Family last = shop.families.of(terms[terms.length - 1]);
    int start = last == null ? -1 : terms.length - last.count;
    return last != null
            && members.contains(last)
            && (start == 0 || (start == 1 && !members.contains(shop.families.of(terms[0]))))
            && Arrays.equals(terms, start, terms.length, last.lanes, 0, last.count)
        ? last
        : null;
  }

  private void findInput(Family family, int position, LoopCost cost) {
    Family.Source source = family.sources.get(position);
    if (source.uniform() != NONE || members.contains(source.aligned())) {
      return;
    }
    int[] nodes = shop.families.operands(family, position);
    for (Input known : inputs) {
      if (Arrays.equals(known.nodes, nodes)) {
        inputOf.put(source, known);
        return;
      }
    }
    inputs.add(new Input(nodes));
    inputOf.put(source, inputs.get(inputs.size() - 1));
    int[] indices = shop.places.indicesInOneArray(nodes);
    if (indices == null || (indices[0] == 0 && shop.router.areNeighbours(nodes, 0, nodes.length))) {
      cost.addPlainAccess();
    } else {
      cost.addAccess(indices);
    }
  }

  /** Whether the loop also computes the next family, which then needs no step. */
  boolean absorbsNext() {
    return scalar && summed != null;
  }

  /** Writes the loop, and with it the sum {@code next} if it {@link #absorbsNext}. */
  void write(@Nullable Family next) {
    Map<Family, Integer> lineOfMember = new HashMap<>();
    for (Family family : members) {
      int[] operands = new int[family.sources.size()];
      for (int k = 0; k < operands.length; k++) {
        Family.Source source = family.sources.get(k);
        Input input = inputOf.get(source);
        Integer member = lineOfMember.get(source.aligned());
        operands[k] =
            member != null ? member : input != null ? load(input) : lines.scalar(source.uniform());
      }
      int line = lines.compute(family.op, operands);
      lineOfMember.put(family, line);
      store(family, line);
      if (next != null && absorbsNext() && family.equals(summed)) {
        int[] terms = shop.families.terms(next);
        int start =
            terms.length > family.count
                ? lines.scalar(terms[0])
                : lines.add(new Line.Constant(-0.0));
        lines.add(new Line.Accumulate(shop.arrayFor(next), start, line));
      }
    }
    shop.steps.add(new Step.Loop(members.get(0).count, lines.toList()));
  }

  private int load(Input input) {
    if (input.line == NONE) {
      int[] indices = scalar ? shop.places.indicesInOneArray(input.nodes) : null;
      input.line =
          lines.add(
              indices == null
                  ? new Line.Load(shop.gather(input.nodes), Address.LANE)
                  : new Line.Load(
                      shop.places.array(input.nodes[0]), Address.of(indices, shop.memory)));
    }
    return input.line;
  }

  private void store(Family family, int line) {
    Deliveries.Destination destination = shop.deliveries.destinationOf(family);
    if (destination != null && scalar) {
      shop.deliveries.markDelivered(family);
      lines.add(
          new Line.Store(
              destination.array(), Address.of(destination.positions(), shop.memory), line));
      if (destination.isContiguous()) {
        shop.places.put(family, destination.array(), destination.positions()[0]);
        return;
      }
    }
    if (shop.isReadLater(family) || shop.deliveries.awaits(family)) {
      // The last store comes after every load, so it can overwrite a copied operand.
      boolean overwrites = !scalar && family.equals(members.get(members.size() - 1));
      lines.add(new Line.Store(shop.arrayFor(family, overwrites), Address.LANE, line));
    }
  }
}
