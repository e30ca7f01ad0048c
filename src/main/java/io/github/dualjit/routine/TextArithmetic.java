package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.RuleCalculus;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.tree.Script;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of text's subscripts, bounds and conditions on whole numbers. It is that of
 * doubles in every precision, so {@code i/2} is a fraction. What is sure to be whole is computed as
 * a whole number, and anything else as the bits of a double in one.
 */
public final class TextArithmetic {
  /** Whole-number arithmetic agrees with that of doubles below this. */
  public static final long LIMIT = 1L << 53;

  /** A node that is a whole number, a condition, or if {@code isBits} the bits of a double. */
  record Exact(int node, boolean isBits) {}

  private final Builder builder;
  private final Graph graph;
  private final Wholes wholes;
  private final Map<Op, OnBits> functions = new HashMap<>();

  TextArithmetic(Values values) {
    builder = values.builder;
    graph = values.graph;
    wholes = values.wholes;
  }

  /** Whether an operation's result is the bits of a double, so that its size says nothing. */
  public static boolean givesBits(Op op) {
    return op.key() instanceof OnBits || op.key() instanceof ToBits;
  }

  Exact constant(double value) {
    return value == Math.rint(value) && Math.abs(value) < LIMIT
        ? whole(wholes.of((long) value))
        : new Exact(wholes.of(Double.doubleToLongBits(value)), true);
  }

  static Exact whole(int node) {
    return new Exact(node, false);
  }

  /** Null for a user's function, which no subscript may call. */
  @Nullable Exact apply(Op op, Exact[] operands) {
    if (op.key() != null || op.equals(Ops.LOGSUMEXP)) {
      return null;
    }
    if (op.arity() == Op.VARIADIC) {
      Exact total = operands[0];
      for (int i = 1; i < operands.length; i++) {
        total = numeric(op.equals(Ops.PROD) ? Ops.MULTIPLY : Ops.ADD, total, operands[i]);
      }
      return total;
    }
    return switch (op.instruction()) {
      case AND, OR -> whole(builder.apply(op, operands[0].node, operands[1].node));
      case NOT -> whole(wholes.not(operands[0].node));
      case SELECT -> select(operands[0].node, operands[1], operands[2]);
      default ->
          op.instruction().isCondition()
              ? whole(compare(op, operands[0], operands[1]))
              : numeric(op, operands);
    };
  }

  private Exact select(int condition, Exact a, Exact b) {
    return a.isBits || b.isBits
        ? new Exact(wholes.select(condition, bits(a), bits(b)), true)
        : whole(wholes.select(condition, a.node, b.node));
  }

  private int compare(Op op, Exact left, Exact right) {
    if (left.isBits || right.isBits) {
      Exact truth = numeric(op, left, right);
      return wholes.not(wholes.equal(truth.node, wholes.of(0)));
    }
    int a = left.node;
    int b = right.node;
    return switch (op.instruction()) {
      case LESS -> wholes.less(a, b);
      case GREATER -> wholes.less(b, a);
      case AT_MOST -> wholes.not(wholes.less(b, a));
      case AT_LEAST -> wholes.not(wholes.less(a, b));
      case EQUAL -> wholes.equal(a, b);
      default -> wholes.not(wholes.equal(a, b));
    };
  }

  private Exact numeric(Op op, Exact... operands) {
    boolean allConstant = true;
    boolean allWhole = true;
    for (Exact operand : operands) {
      allConstant &= graph.isWholeConstant(operand.node);
      allWhole &= !operand.isBits;
    }
    if (allConstant) {
      double[] arguments = new double[operands.length];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = Double.longBitsToDouble(graph.whole(bits(operands[i])));
      }
      return constant(op.evaluate(arguments));
    }
    int first = operands[0].node;
    int known = allWhole ? ofWholes(op, first, operands[operands.length - 1].node) : NONE;
    if (known == NONE && op.name().equals("floor") && isRatio(first)) {
      known = wholes.call(WholeFunctions.FLOOR_DIVIDE, wholeAt(first, 0), wholeAt(first, 1));
    }
    if (known != NONE) {
      return whole(known);
    }
    int[] nodes = new int[operands.length];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = bits(operands[i]);
    }
    if (!functions.containsKey(op)) {
      functions.put(op, new OnBits(op));
    }
    return new Exact(graph.add(functions.get(op).op(), nodes), true);
  }

  private int ofWholes(Op op, int a, int b) {
    return switch (op.name()) {
      case "+" -> wholes.add(a, b);
      case "-" -> wholes.subtract(a, b);
      case "*", "square" -> wholes.multiply(a, b);
      case "negate" -> wholes.subtract(wholes.of(0), a);
      case "pow" -> wholes.is(b, 2) ? wholes.multiply(a, a) : NONE;
      case "min" -> wholes.min(a, b);
      case "max" -> wholes.max(a, b);
      case "abs" -> wholes.max(a, wholes.subtract(wholes.of(0), a));
      case "mod" -> wholes.call(WholeFunctions.MOD, a, b);
      case "floor", "ceil", "rint", "trunc" -> a;
      default -> NONE;
    };
  }

  int bits(Exact number) {
    if (number.isBits) {
      return number.node;
    }
    return graph.isWholeConstant(number.node)
        ? wholes.of(ToBits.INSTANCE.apply(graph.whole(number.node), 0, 0))
        : graph.add(ToBits.INSTANCE.op(), number.node);
  }

  /** A number that has to be whole. Binding refuses it where it is not. */
  int requireWhole(Exact number) {
    return number.isBits ? fromBits(number.node, Script.DEEPEST) : number.node;
  }

  // Whole terms are taken out of the fraction, so that r*(r - 1)/2 + j still steps by one with j.
  private int fromBits(int node, int depth) {
    if (isRatio(node)) {
      return wholes.call(WholeFunctions.QUOTIENT, wholeAt(node, 0), wholeAt(node, 1));
    }
    boolean adds = is(node, Ops.ADD);
    if (depth > 0 && (adds || is(node, Ops.SUBTRACT))) {
      int a = wholeAt(node, 0);
      int b = wholeAt(node, 1);
      if (a != NONE || b != NONE) {
        a = a == NONE ? fromBits(graph.operand(node, 0), depth - 1) : a;
        b = b == NONE ? fromBits(graph.operand(node, 1), depth - 1) : b;
        return adds ? wholes.add(a, b) : wholes.subtract(a, b);
      }
    }
    return graph.add(FromBits.INSTANCE.op(), node);
  }

  private boolean is(int node, Op op) {
    return graph.op(node).key() instanceof OnBits function && function.real.equals(op);
  }

  private boolean isRatio(int node) {
    return is(node, Ops.DIVIDE) && wholeAt(node, 0) != NONE && wholeAt(node, 1) != NONE;
  }

  /** The whole number whose bits are an operand, or none. */
  private int wholeAt(int node, int position) {
    int operand = graph.operand(node, position);
    if (graph.isWholeConstant(operand)) {
      Exact number = constant(Double.longBitsToDouble(graph.whole(operand)));
      return number.isBits ? NONE : number.node;
    }
    return graph.op(operand).key() instanceof ToBits ? graph.operand(operand, 0) : NONE;
  }

  private static final class ToBits extends WholeFunction {
    static final ToBits INSTANCE = new ToBits();

    ToBits() {
      super("double", 1);
    }

    @Override
    public long apply(long a, long b, long c) {
      return Double.doubleToRawLongBits((double) a);
    }
  }

  private static final class FromBits extends WholeFunction {
    static final FromBits INSTANCE = new FromBits();

    FromBits() {
      super("long", 1);
    }

    @Override
    public long apply(long a, long b, long c) {
      return (long) Double.longBitsToDouble(a);
    }

    @Override
    public @Nullable String fault(long a, long b, long c) {
      double value = Double.longBitsToDouble(a);
      return value == Math.rint(value) && Double.isFinite(value)
          ? null
          : WholeFunctions.notWhole(value);
    }
  }

  /** An operation of the table, on the bits of doubles. */
  private static final class OnBits extends WholeFunction {
    final Op real;

    OnBits(Op real) {
      super(real.name(), real.arity());
      this.real = real;
    }

    @Override
    public long apply(long a, long b, long c) {
      return Double.doubleToLongBits(
          RuleCalculus.evaluate(
              real,
              Double.longBitsToDouble(a),
              Double.longBitsToDouble(b),
              Double.longBitsToDouble(c)));
    }
  }
}
