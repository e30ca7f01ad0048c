package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Simd;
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

  private final BufferAllocator buffers;
  private final List<Family> members;
  private final Lines lines;
  private final List<Input> inputs = new ArrayList<>();
  private final IdentityHashMap<Family.Operand, Input> inputOf = new IdentityHashMap<>();
  private final @Nullable Family summed;
  private final boolean scalar;
  private final boolean takesOffsets;

  /** Prepares the loop. {@code next} is the family computed straight after it, if there is one. */
  LoopWriter(BufferAllocator buffers, List<Family> members, @Nullable Family next) {
    this.buffers = buffers;
    this.members = members;
    lines = buffers.newLines();
    takesOffsets = buffers.simd == Simd.EXPLICIT;
    summed = next == null ? null : summedBy(next);
    LoopCost cost = new LoopCost(members, Set.of());
    for (Family family : members) {

      for (int k = 0; k < family.operands.size(); k++) {
        findInput(family, k, cost);
      }
      Destinations.Destination destination = buffers.destinations.destinationOf(family);
      if (destination != null && !isReached(destination)) {
        cost.addAccess(destination.positions());
      } else if (destination != null || buffers.isReadLater(family)) {
        cost.addPlainAccess();
      }
    }
    if (summed != null) {
      cost.addRunningTotal();
    }
    scalar = cost.favoursScalar();
  }

  private boolean isReached(Destinations.Destination destination) {
    return takesOffsets ? destination.isContiguous() : destination.isAtStart();
  }

  /** Whether a vector loop can read these nodes where they are. */
  private boolean areReached(int[] nodes, int[] indices) {
    return (takesOffsets || indices[0] == 0)
        && buffers.copies().areNeighbours(nodes, 0, nodes.length);
  }

  /** The member whose lanes are, after at most one start, the terms of an ordered sum. */
  private @Nullable Family summedBy(Family sum) {
    if (sum.count != 1 || sum.op.instruction() != Instruction.ORDERED_SUM) {
      return null;
    }
    int[] terms = buffers.families.terms(sum);
    Family last = buffers.families.of(terms[terms.length - 1]);
    int start = last == null ? -1 : terms.length - last.count;
    return last != null
            && members.contains(last)
            && (start == 0 || (start == 1 && !members.contains(buffers.families.of(terms[0]))))
            && Arrays.equals(terms, start, terms.length, last.lanes, 0, last.count)
        ? last
        : null;
  }

  private void findInput(Family family, int position, LoopCost cost) {
    Family.Operand operand = family.operands.get(position);
    if (operand.uniform() != NONE || members.contains(operand.aligned())) {
      return;
    }
    int[] nodes = buffers.families.operands(family, position);
    for (Input known : inputs) {
      if (Arrays.equals(known.nodes, nodes)) {
        inputOf.put(operand, known);
        return;
      }
    }
    inputs.add(new Input(nodes));
    inputOf.put(operand, inputs.get(inputs.size() - 1));
    int[] indices = buffers.places.indicesInOneArray(nodes);
    if (indices == null || areReached(nodes, indices)) {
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
    hoistUniformOperands();
    Family sum = absorbsNext() ? next : null;
    int total = sum == null ? NONE : beginTotal(sum);
    int totalArray = NONE;
    int loop = lines.beginLoop(members.get(0).count);
    Map<Family, Integer> lineOfMember = new HashMap<>();
    for (Family family : members) {
      int[] operands = new int[family.operands.size()];
      for (int k = 0; k < operands.length; k++) {
        Family.Operand operand = family.operands.get(k);
        Input input = inputOf.get(operand);
        Integer member = lineOfMember.get(operand.aligned());
        operands[k] =
            member != null
                ? member
                : input != null ? load(input, loop) : lines.scalar(operand.uniform());
      }
      int line = lines.compute(family.op, operands);
      lineOfMember.put(family, line);
      store(family, line, loop);
      if (sum != null && family.equals(summed)) {
        lines.add(new Line.Accumulate(total, line));
        totalArray = buffers.arrayFor(sum);
      }
    }
    lines.endLoop();
    if (sum != null) {
      lines.store(totalArray, Address.fixed(0), lines.add(new Line.Read(total)));
    }
    buffers.steps.add(lines.toStep());
  }

  /** C2 could not do it, since a store in the loop might change them. */
  private void hoistUniformOperands() {
    for (Family family : members) {
      for (Family.Operand operand : family.operands) {
        if (operand.uniform() != NONE) {
          lines.scalar(operand.uniform());
        }
      }
    }
  }

  private int beginTotal(Family sum) {
    int[] terms = buffers.families.terms(sum);
    boolean hasStart = terms.length > members.get(0).count;
    return lines.add(
        new Line.Variable(hasStart ? lines.scalar(terms[0]) : lines.add(new Line.Constant(-0.0))));
  }

  private int load(Input input, int loop) {
    if (input.line == NONE) {
      int[] indices = buffers.places.indicesInOneArray(input.nodes);
      input.line =
          indices == null || !(scalar || areReached(input.nodes, indices))
              ? lines.load(buffers.gather(input.nodes), Address.of(loop))
              : lines.load(buffers.places.array(input.nodes[0]), lines.address(indices, loop));
    }
    return input.line;
  }

  private void store(Family family, int line, int loop) {
    Destinations.Destination destination = buffers.destinations.destinationOf(family);
    if (destination != null && (scalar || isReached(destination))) {
      buffers.destinations.markWritten(family);
      lines.store(destination.array(), lines.address(destination.positions(), loop), line);
      if (destination.isContiguous()) {
        buffers.places.put(family, destination.array(), destination.positions()[0]);
        return;
      }
    }
    if (buffers.isReadLater(family) || buffers.destinations.awaits(family)) {
      // The last store comes after every load, so it can overwrite a copied operand.
      boolean overwrites = !scalar && family.equals(members.get(members.size() - 1));
      lines.store(buffers.arrayFor(family, overwrites), Address.of(loop), line);
    }
  }
}
