package io.github.dualjit.expr;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Precedence;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random expression graphs, with the names and numbers that are hardest to print. */
public final class RandomTrees {
  static final List<String> NAMES =
      List.of("x", "e", "pi", "π", "sin", "sum", "_t1", "_t2", "x[0]", "x[12]", "np", "e4m3", "𝛼");

  private static final double[] NUMBERS = {
    0.0,
    -0.0,
    1,
    -1,
    2,
    -2.5,
    1e15,
    -1e-7,
    1e300,
    Math.PI,
    Math.E,
    Double.MIN_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private RandomTrees() {}

  /** Any operation that a tree can hold. */
  static Expr wild(long seed, int size) {
    Random random = new Random(seed);
    List<Op> ops = new ArrayList<>();
    for (Op op : Ops.all()) {
      int weight = Precedence.of(op) != Precedence.ATOM ? 8 : op.isNamedFunction() ? 1 : 0;
      for (int i = 0; i < (op.equals(Ops.WHERE) ? 12 : weight); i++) {
        ops.add(op);
      }
    }
    for (RoundMode mode : RoundMode.values()) {
      FloatFormat format = random.nextBoolean() ? FloatFormat.E4M3 : FloatFormat.ieee(4, 9);
      int bits = mode.isStochastic() ? 1 + random.nextInt(32) : 0;
      ops.add(new Quantization(format.rounder(mode, random.nextBoolean()), bits).op());
    }
    double[] numbers = NUMBERS.clone();
    numbers[random.nextInt(numbers.length)] = Double.longBitsToDouble(random.nextLong());
    return grow(random, size, ops, NAMES, numbers);
  }

  /** Arithmetic in x and y, which exercises every way that a derivative is tidied. */
  static Expr arithmetic(long seed, int size) {
    List<Op> ops =
        List.of("+", "-", "*", "*", "*", "/", "negate", "square", "sin", "sum", "prod").stream()
            .map(Ops::named)
            .toList();
    double[] numbers = {1, -1, 2, -3, 0.5, 1e-7, -3e6};
    return grow(new Random(seed), size, ops, List.of("x", "y", "x"), numbers);
  }

  /** A graph of these operations, names and constants. It may also use x. */
  @SuppressWarnings("exports") // tests are not part of the API
  public static Expr grow(
      Random random, int size, List<Op> ops, List<String> names, double[] constants) {
    List<Node> numbers = new ArrayList<>(List.of(Node.input("x")));
    List<Node> conditions =
        new ArrayList<>(List.of(Node.call(Ops.LESS, Node.input("x"), Node.constant(-1))));
    for (int step = 0; step < size; step++) {
      Op op = ops.get(random.nextInt(ops.size()));
      Node[] operands = new Node[op.arity() == Op.VARIADIC ? 1 + random.nextInt(4) : op.arity()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] =
            switch (Precedence.takesCondition(op, i) ? -1 : random.nextInt(5)) {
              case -1 -> recent(conditions, random);
              case 0 -> Node.input(names.get(random.nextInt(names.size())));
              case 1 -> Node.constant(constants[random.nextInt(constants.length)]);
              default -> recent(numbers, random);
            };
      }
      Node node = Node.call(op, operands);
      (node.isCondition() ? conditions : numbers).add(node);
    }
    return Trees.wrap(numbers.get(numbers.size() - 1), Expr.class);
  }

  private static Node recent(List<Node> nodes, Random random) {
    return nodes.get(nodes.size() - 1 - random.nextInt(Math.min(3, nodes.size())));
  }
}
