package io.github.dualjit.graph;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import io.github.dualjit.op.WideForms;
import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * Adds operations to a graph, with the rewrites that hold for every input: NaN, infinities and
 * signed zeros included.
 */
public final class Builder {
  /** This many calls of one function make a model use the loop forms of all that have one. */
  private static final int CALLS_FOR_LOOP_FORMS = 16;

  private static final int LONGEST_FOLDED_PRODUCT = 64;

  private final Graph graph;
  private final Arithmetic arithmetic;
  private boolean loopForms;
  private LogSumExp.Form logSumExpForm = LogSumExp.Form.PLAIN;

  public Builder(Graph graph, Arithmetic arithmetic) {
    this.graph = graph;
    this.arithmetic = arithmetic;
  }

  /** A builder of the same graph, with the same forms of functions. */
  public Builder in(Arithmetic other) {
    Builder builder = new Builder(graph, other);
    builder.loopForms = loopForms;
    return builder;
  }

  public Graph graph() {
    return graph;
  }

  public Arithmetic arithmetic() {
    return arithmetic;
  }

  /** Call it before loading a model. */
  public void use(LogSumExp.Form form) {
    logSumExpForm = form;
  }

  LogSumExp.Form logSumExpForm() {
    return logSumExpForm;
  }

  public boolean usesLoopForms() {
    return loopForms;
  }

  /**
   * Settles which exp, log and so on the model is computed with. Call it before differentiating:
   * the choice then depends on the model alone, so all its kernels return the same value.
   */
  public void chooseForms(boolean forBatch) {
    IdentityHashMap<Op, int[]> calls = new IdentityHashMap<>();
    loopForms = forBatch;
    for (int node = 0; node < graph.size() && !loopForms; node++) {
      Op op = graph.op(node);
      if (op.inLoops().blockOwner() != null) {
        calls.putIfAbsent(op, new int[1]);
        loopForms = ++calls.get(op)[0] >= CALLS_FOR_LOOP_FORMS;
      }
    }
    if (loopForms) {
      graph.useLoopForms(arithmetic);
    }
  }

  public int constant(double value) {
    return graph.constant(arithmetic.round(value));
  }

  /** Exactly zero, even in a format that has none. */
  public int zero() {
    return graph.constant(0);
  }

  public int apply(Op op, int... operands) {
    if (op.equals(Ops.PROD)) {
      return product(operands);
    }
    if (op.equals(Ops.LOGSUMEXP)) {
      return new LogSumExp(this).of(operands);
    }
    if (op.arity() == Op.VARIADIC) {
      return operands.length > Sums.LONGEST_FOLD
          ? graph.add(op, operands)
          : fold(Ops.ADD, operands);
    }
    Rule expansion = op.expansion();
    boolean constant = op.key() == null && allConstant(operands);
    if (expansion != null && (constant || op.isMacro())) {
      return build(expansion, operands, NONE, NONE);
    }
    int folded = constant ? evaluate(op, operands) : NONE;
    if (folded != NONE) {
      return folded;
    }
    int simpler = simplify(op, operands);
    return simpler != NONE
        ? simpler
        : graph.add(arithmetic.formOf(loopForms ? op.inLoops() : op), operands);
  }

  /**
   * Like {@link #apply}, but keeps a factor of 1. Data are full of ones, and dropping them would
   * give the rows of one matrix many different shapes.
   */
  public int applyKeepingShape(Op op, int... operands) {
    if (op.instruction() == Instruction.MULTIPLY && !allConstant(operands)) {
      for (int k = 0; k < 2; k++) {
        if (is(operands[k], 1)) {
          return graph.add(op, operands[k], operands[1 - k]);
        }
      }
    }
    return apply(op, operands);
  }

  /** The condition that both hold, where none always does. */
  public int both(int a, int b) {
    return a == NONE || b == NONE ? Math.max(a, b) : apply(Ops.AND, a, b);
  }

  /** Builds one of the rules of a node's operation. */
  public int build(Rule rule, int node, int partial) {
    return build(rule, graph.operands(node), node, partial);
  }

  int build(Rule rule, int[] arguments, int result, int partial) {
    return switch (rule.kind()) {
      case ARGUMENT -> arguments[rule.index()];
      case RESULT -> result;
      case PARTIAL -> partial;
      case NUMBER -> constant(rule.value());
      case CALL -> {
        int[] operands = new int[rule.operands().size()];
        for (int i = 0; i < operands.length; i++) {
          operands[i] = build(rule.operands().get(i), arguments, result, partial);
        }
        yield apply(rule.op(), operands);
      }
    };
  }

  private int fold(Op op, int[] operands) {
    int result = operands[0];
    for (int i = 1; i < operands.length; i++) {
      result = apply(op, result, operands[i]);
    }
    return result;
  }

  /**
   * A long product is cut into perfect trees, in which each level and its adjoints make one loop. A
   * short fold lets running products share their start.
   */
  private int product(int[] factors) {
    if (factors.length <= LONGEST_FOLDED_PRODUCT) {
      return fold(Ops.MULTIPLY, factors);
    }
    IntList trees = new IntList();
    for (int from = 0, count; from < factors.length; from += count) {
      count = Integer.highestOneBit(factors.length - from);
      int[] level = Arrays.copyOfRange(factors, from, from + count);
      for (int half = count / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; i++) {
          level[i] = apply(Ops.MULTIPLY, level[i], level[half + i]);
        }
      }
      trees.add(level[0]);
    }
    return fold(Ops.MULTIPLY, trees.toArray());
  }

  private boolean allConstant(int[] operands) {
    for (int operand : operands) {
      if (!graph.isConstant(operand)) {
        return false;
      }
    }
    return true;
  }

  /** None where wide arithmetic would keep what the constant has lost. */
  private int evaluate(Op op, int[] operands) {
    double[] values = new double[operands.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = graph.value(operands[i]);
    }
    double result = arithmetic.formOf(op).evaluate(values);
    if (arithmetic.isWide()
        && WideForms.hasLeftRange(op, values, arithmetic.round(result), arithmetic.single())) {
      return NONE;
    }
    return roundsResult(op) ? constant(result) : graph.constant(result);
  }

  /** Whether an operation makes a new number, rather than a condition or one of its operands. */
  static boolean roundsResult(Op op) {
    Instruction instruction = op.instruction();
    return !instruction.isCondition()
        && instruction != Instruction.SELECT
        && instruction != Instruction.NAN_WITH;
  }

  // x/1 stays, because its slope at NaN is NaN, and that of x is 1.
  private int simplify(Op op, int[] operands) {
    int a = operands[0];
    int b = operands.length > 1 ? operands[1] : NONE;
    return switch (op.instruction()) {
      case ADD -> simplifySum(a, b);
      case SUBTRACT ->
          is(b, 0.0) ? a : isMovableSign(b) ? apply(Ops.ADD, a, graph.operand(b, 0)) : NONE;
      case MULTIPLY -> simplifyProduct(a, b);
      case NEGATE -> isMovableSign(a) ? graph.operand(a, 0) : NONE;
      case NOT -> graph.instruction(a) == Instruction.NOT ? graph.operand(a, 0) : NONE;
      case AND -> simplifyLogic(a, b, 1);
      case OR -> simplifyLogic(a, b, 0);
      case SELECT -> simplifyChoice(a, b, operands[2]);
      case CALL -> op.equals(Ops.POW) ? simplifyPower(a, b) : NONE;
      default -> NONE;
    };
  }

  private int simplifySum(int a, int b) {
    if (is(a, -0.0) || is(b, -0.0)) {
      return is(a, -0.0) ? b : a;
    }
    if (isMovableSign(b)) {
      return apply(Ops.SUBTRACT, a, graph.operand(b, 0));
    }
    return isMovableSign(a) ? apply(Ops.SUBTRACT, b, graph.operand(a, 0)) : NONE;
  }

  private int simplifyProduct(int a, int b) {
    if (graph.isConstant(b) && !graph.isConstant(a)) {
      return apply(Ops.MULTIPLY, b, a);
    }
    if (is(a, 1)) {
      return b;
    }
    return a == b ? apply(Ops.SQUARE, a) : NONE;
  }

  private int simplifyLogic(int a, int b, double neutral) {
    if (graph.isConstant(a)) {
      return is(a, neutral) ? b : a;
    }
    if (graph.isConstant(b)) {
      return is(b, neutral) ? a : b;
    }
    return a == b ? a : NONE;
  }

  private int simplifyChoice(int condition, int a, int b) {
    if (graph.isConstant(condition)) {
      return graph.value(condition) != 0 ? a : b;
    }
    if (graph.instruction(condition) == Instruction.NOT) {
      return apply(Ops.WHERE, graph.operand(condition, 0), b, a);
    }
    return a == b ? a : NONE;
  }

  private int simplifyPower(int base, int exponent) {
    Op power = graph.isConstant(exponent) ? Ops.powerOf(graph.value(exponent)) : null;
    return power == null ? NONE : apply(power, base);
  }

  private boolean isMovableSign(int node) {
    return graph.instruction(node) == Instruction.NEGATE && arithmetic.isSymmetric();
  }

  private boolean is(int node, double value) {
    return graph.isConstant(node) && Double.compare(graph.value(node), value) == 0;
  }
}
