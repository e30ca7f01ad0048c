package io.github.dualjit.schedule;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.LoopWeights;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Independent nodes with one operation, computed together. Each is a lane. */
final class Family {
  /** How a family is computed. */
  enum Kind {
    /** In a loop that C2 can vectorize. */
    VECTOR,
    /** In a loop with a call or a branch. */
    SCALAR,
    /** By a whole-block function. */
    BLOCK,
    /** As sums of long or uneven stretches of an array. */
    TOTALS
  }

  /**
   * Where one operand comes from. With neither a node nor a family it has to be gathered.
   *
   * @param uniform the node, if every lane has the same
   * @param aligned the family, if lane i reads its lane i
   * @param hash of the nodes, to tell when two families read the same ones
   * @param scattered whether they stand apart, so that no block copy could gather them
   */
  record Operand(int uniform, @Nullable Family aligned, int hash, boolean scattered) {}

  final Op op;
  final Kind kind;
  final int[] lanes;
  final int count;
  final List<Operand> operands = new ArrayList<>();

  /** The families that it reads, and those of them that it does not read lane for lane. */
  final List<Family> inputs = new ArrayList<>();

  final List<Family> indirectInputs = new ArrayList<>();
  final IntList scalarInputs = new IntList();
  final List<Family> users = new ArrayList<>();
  boolean isReadOutsideLoops;

  /** Whether it goes to an output with gaps, which is quickest written by a scalar loop. */
  boolean isScattered;

  Family(Op op, Kind kind, int[] lanes) {
    this.op = op;
    this.kind = kind;
    this.lanes = lanes;
    count = lanes.length;
  }

  boolean runsInLoop() {
    return kind == Kind.VECTOR || kind == Kind.SCALAR;
  }

  /** How many instructions a lane takes. */
  int operations() {
    return op.arity() == Op.VARIADIC ? operands.size() - 1 : 1;
  }

  boolean divides() {
    return LoopWeights.divides(op.instruction());
  }
}
