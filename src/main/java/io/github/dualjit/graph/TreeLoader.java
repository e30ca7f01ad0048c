package io.github.dualjit.graph;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.NodeNumbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Copies trees into a graph. A long chain of additions becomes one ordered sum, whose terms can
 * then run in a loop.
 *
 * <p>Small subtrees are walked by recursion each time they are met, which is quicker than
 * remembering them. Large ones are remembered, and walked with a stack.
 */
public final class TreeLoader {

  /** A large subtree whose operands are being loaded. */
  private static final class Frame {
    final int number;
    final Op op;
    final List<Node> trees;
    final BitSet negated;
    final int[] operands;
    int loaded;

    Frame(int number, Op op, List<Node> trees, BitSet negated) {
      this.number = number;
      this.op = op;
      this.trees = trees;
      this.negated = negated;
      operands = new int[trees.size()];
    }
  }

  private static final BitSet NONE_NEGATED = new BitSet(0);

  private final Builder builder;
  private final Map<String, Integer> inputs;
  // The large subtrees by number: whether each has several parents, and its node once loaded.
  private final NodeNumbers large = new NodeNumbers();
  private final BitSet shared = new BitSet();
  private final IntList nodes = new IntList();

  /** Prepares to load these trees, given the node for each name in them. */
  public TreeLoader(Builder builder, Map<String, Integer> inputs, List<Node> roots) {
    this.builder = builder;
    this.inputs = inputs;
    Deque<Node> pending = new ArrayDeque<>();
    for (Node root : roots) {
      countParent(root, pending);
    }
    while (!pending.isEmpty()) {
      builder.graph().budget().spend(1);
      Node tree = pending.pop();
      for (int i = 0; i < tree.arity(); i++) {
        countParent(tree.operand(i), pending);
      }
    }
  }

  private void countParent(Node tree, Deque<Node> pending) {
    if (!isLarge(tree)) {
      return;
    }
    int number = large.numberOf(tree);
    if (number < nodes.size()) {
      shared.set(number);
    } else {
      nodes.add(NONE);
      builder.graph().budget().checkSize(nodes.size());
      pending.push(tree);
    }
  }

  /** The node for one of the roots. */
  public int load(Node root) {
    int known = loadedOrSmall(root);
    if (known != NONE) {
      return known;
    }
    Deque<Frame> frames = new ArrayDeque<>();
    frames.push(open(root));
    while (!frames.isEmpty()) {
      Frame frame = frames.element();
      if (frame.loaded == frame.operands.length) {
        nodes.set(frame.number, builder.applyKeepingShape(frame.op, frame.operands));
        frames.pop();
        continue;
      }
      Node next = frame.trees.get(frame.loaded);
      int node = loadedOrSmall(next);
      if (node == NONE) {
        frames.push(open(next));
      } else {
        frame.operands[frame.loaded] =
            frame.negated.get(frame.loaded) ? builder.apply(Ops.NEGATE, node) : node;
        frame.loaded++;
      }
    }
    return loadedOrSmall(root);
  }

  private int loadedOrSmall(Node tree) {
    if (isLarge(tree)) {
      return nodes.get(large.numberOf(tree));
    }
    if (tree.isConstant()) {
      return builder.constant(tree.value());
    }
    if (tree.isInput()) {
      return Objects.requireNonNull(inputs.get(tree.name()));
    }
    int[] operands = new int[tree.arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = loadedOrSmall(tree.operand(i));
    }
    return builder.applyKeepingShape(tree.op(), operands);
  }

  private Frame open(Node tree) {
    List<Node> links = new ArrayList<>();
    BitSet runsRight = new BitSet();
    Node rest = tree;
    int termSize = 0;
    // Subtracting is adding the negation only where signs can move.
    while (builder.arithmetic().isSymmetric()
        && isAddition(rest)
        && !isLikeTerm(rest, termSize)
        && (links.isEmpty()
            || !isLarge(rest)
            || shared.isEmpty()
            || !shared.get(large.numberOf(rest)))) {
      int side = runningSide(rest, termSize);
      links.add(rest);
      runsRight.set(links.size() - 1, side == 1);
      termSize = rest.operand(1 - side).treeSize();
      rest = rest.operand(side);
    }
    List<Node> operands = new ArrayList<>(links.size() + tree.arity());
    if (links.size() < Sums.LONGEST_FOLD) {
      for (int i = 0; i < tree.arity(); i++) {
        operands.add(tree.operand(i));
      }
      return new Frame(large.numberOf(tree), tree.op(), operands, NONE_NEGATED);
    }
    BitSet negated = new BitSet();
    operands.add(rest);
    for (int i = links.size() - 1; i >= 0; i--) {
      Node link = links.get(i);
      negated.set(operands.size(), link.op().instruction() == Instruction.SUBTRACT);
      operands.add(link.operand(runsRight.get(i) ? 0 : 1));
    }
    return new Frame(large.numberOf(tree), Ops.ORDERED_SUM, operands, negated);
  }

  /** Which operand is the running total: addition commutes, so it can stand on either side. */
  private static int runningSide(Node link, int termSize) {
    Node right = link.operand(1);
    return link.op().instruction() == Instruction.ADD
            && isAddition(right)
            && !isLikeTerm(right, termSize)
            && right.treeSize() > link.operand(0).treeSize()
        ? 1
        : 0;
  }

  /** Keeps a first term that is itself a sum in one piece, like the terms after it. */
  private static boolean isLikeTerm(Node tree, int termSize) {
    return tree.treeSize() == termSize && termSize < Integer.MAX_VALUE / 2;
  }

  private static boolean isAddition(Node tree) {
    Instruction instruction = tree.op().instruction();
    return instruction == Instruction.ADD || instruction == Instruction.SUBTRACT;
  }

  private static boolean isLarge(Node tree) {
    return tree.treeSize() > Node.SMALL;
  }
}
