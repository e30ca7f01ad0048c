package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.JavaWholes;
import io.github.dualjit.routine.Wholes;
import org.jspecify.annotations.Nullable;

/** Java's arithmetic and comparisons on {@code int}s and {@code long}s. */
final class WholeArithmetic {
  private static final int MOST_FACTS = 6;
  private static final double[] INT = Bounds.of(int.class);

  /** The step of a loop whose test is being looked for. Nothing that varies in it overflows. */
  @Nullable Body hopeful;

  private final Emitter emitter;
  private final Choices choices;
  private final Guards guards;
  private final Bounds bounds;
  private final Wholes wholes;
  private final Graph graph;

  WholeArithmetic(Emitter emitter, Choices choices, Guards guards, Bounds bounds) {
    this.emitter = emitter;
    this.choices = choices;
    this.guards = guards;
    this.bounds = bounds;
    wholes = emitter.values.wholes;
    graph = emitter.values.graph;
  }

  private static boolean hasOnlyConstants(Val value) {
    for (Val each : Choices.alternatives(value).values()) {
      if (!(each instanceof Val.Whole)) {
        return false;
      }
    }
    return true;
  }

  /** Takes the opcode for {@code int}s. The divisor has been checked. */
  Val apply(int opcode, boolean isLong, Val a, Val b) {
    if (a instanceof Val.Whole x && b instanceof Val.Whole y) {
      long result = constant(opcode, isLong, x.value(), y.value());
      return new Val.Whole(isLong ? result : (int) result);
    }
    if (hasOnlyConstants(a) && hasOnlyConstants(b)) {
      return choices.each(a, x -> choices.each(b, y -> apply(opcode, isLong, x, y)));
    }
    emitter.work++;
    int node = symbolic(opcode, isLong, choices.node(a), choices.node(b));
    return isLong ? valueOf(node) : narrow(node, int.class);
  }

  private Val valueOf(int node) {
    // Asking now keeps the recursion of a later question shallow.
    bounds.least(node);
    return choices.valueOf(node);
  }

  private static long constant(int opcode, boolean isLong, long a, long b) {
    long distance = b & (isLong ? Long.SIZE - 1 : Integer.SIZE - 1);
    return switch (opcode) {
      case IADD -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case ISHL -> a << distance;
      case ISHR -> a >> distance;
      case IUSHR -> (isLong ? a : a & 0xFFFFFFFFL) >>> distance;
      default -> functionOf(opcode).apply(a, b, 0);
    };
  }

  private static JavaWholes functionOf(int opcode) {
    return switch (opcode) {
      case IDIV -> JavaWholes.DIVIDE;
      case IREM -> JavaWholes.REMAINDER;
      case IAND -> JavaWholes.AND;
      case IOR -> JavaWholes.OR;
      default -> JavaWholes.XOR;
    };
  }

  private int symbolic(int opcode, boolean isLong, int a, int b) {
    if (opcode != ISHL && opcode != ISHR && opcode != IUSHR) {
      return switch (opcode) {
        case IADD -> add(a, b);
        case ISUB -> subtract(a, b);
        case IMUL -> tidy(wholes.multiply(a, b));
        default -> wholes.call(functionOf(opcode), a, b);
      };
    }
    int distance =
        wholes.call(JavaWholes.AND, b, wholes.of(isLong ? Long.SIZE - 1 : Integer.SIZE - 1));
    if (opcode == ISHL) {
      return tidy(wholes.multiply(a, wholes.call(JavaWholes.SHIFT_LEFT, wholes.of(1), distance)));
    }
    boolean keepsSign = opcode == ISHR || isLong || bounds.least(a) >= 0;
    int bits = keepsSign ? a : wholes.call(JavaWholes.AND, a, wholes.of(0xFFFFFFFFL));
    return wholes.call(
        opcode == ISHR ? JavaWholes.SHIFT_RIGHT : JavaWholes.SHIFT_UNSIGNED, bits, distance);
  }

  /** Equal sums become the same node. */
  int tidy(int node) {
    return Affine.of(graph, node).without(NONE, 1, wholes);
  }

  int add(int a, int b) {
    return tidy(wholes.add(a, b));
  }

  int subtract(int a, int b) {
    return tidy(wholes.subtract(a, b));
  }

  Val extreme(boolean isMax, Val a, Val b) {
    int first = choices.node(a);
    int second = choices.node(b);
    int gap = subtract(first, second);
    if (bounds.isBounded(first)
        && bounds.isBounded(second)
        && bounds.least(gap) * bounds.greatest(gap) >= 0) {
      return (bounds.least(gap) >= 0) == isMax ? a : b;
    }
    return valueOf(wholes.call(isMax ? JavaWholes.MAX : JavaWholes.MIN, first, second));
  }

  /** A cast to a type that is narrower than a long. */
  Val narrow(Val value, Class<?> type) {
    if (value instanceof Val.Whole whole) {
      long bits = whole.value();
      return new Val.Whole(
          type == int.class
              ? (int) bits
              : type == char.class
                  ? (char) bits
                  : type == short.class ? (short) bits : (byte) bits);
    }
    return hasOnlyConstants(value)
        ? choices.each(value, each -> narrow(each, type))
        : narrow(choices.node(value), type);
  }

  private Val narrow(int node, Class<?> type) {
    if (bounds.isWithin(node, Bounds.of(type)) || emitter.origins.home(node).equals(hopeful)) {
      return choices.valueOf(node);
    }
    int bits = type == int.class ? Integer.SIZE : type == short.class ? Short.SIZE : Byte.SIZE;
    return valueOf(
        type == char.class
            ? wholes.call(JavaWholes.AND, node, wholes.of(Character.MAX_VALUE))
            : wholes.call(JavaWholes.NARROW, node, wholes.of(bits)));
  }

  /** A cast of a real number, which saturates. */
  Val fromReal(Val real, boolean isLong) {
    if (real instanceof Val.Real known) {
      return new Val.Whole(isLong ? (long) known.value() : (int) known.value());
    }
    emitter.work++;
    int node = wholes.fromReal(choices.node(real));
    if (!isLong) {
      node = wholes.call(JavaWholes.MIN, node, wholes.of((long) INT[1]));
      node = wholes.call(JavaWholes.MAX, node, wholes.of((long) INT[0]));
      bounds.assume(node, INT[0], INT[1]);
    }
    return choices.valueOf(node);
  }

  int less(Val a, Val b) {
    if (a instanceof Val.Whole x && b instanceof Val.Whole y) {
      return x.value() < y.value() ? Guards.ALWAYS : Guards.NEVER;
    }
    return choices.test(a, x -> choices.test(b, y -> less(choices.node(x), choices.node(y))));
  }

  /**
   * The atom compares a sum whose first factor is positive with a constant, so equal tests meet.
   */
  int less(int a, int b) {
    emitter.work++;
    if (!bounds.isBounded(a) || !bounds.isBounded(b)) {
      return guards.of(wholes.less(a, b));
    }
    int gap = subtract(a, b);
    if (bounds.greatest(gap) < 0 || bounds.least(gap) >= 0) {
      return bounds.greatest(gap) < 0 ? Guards.ALWAYS : Guards.NEVER;
    }
    Affine form = Affine.of(graph, gap);
    long sign = Long.signum(form.terms().values().iterator().next());
    int sum = tidy(wholes.multiply(wholes.plus(gap, -form.constant()), wholes.of(sign)));
    return sign > 0
        ? guards.of(wholes.less(sum, wholes.of(-form.constant())))
        : guards.not(guards.of(wholes.less(sum, wholes.of(form.constant() + 1))));
  }

  int equal(Val a, Val b) {
    if (a instanceof Val.Whole x && b instanceof Val.Whole y) {
      return x.value() == y.value() ? Guards.ALWAYS : Guards.NEVER;
    }
    return choices.test(a, x -> choices.test(b, y -> equal(choices.node(x), choices.node(y))));
  }

  int equal(int a, int b) {
    emitter.work++;
    int gap = subtract(a, b);
    if (bounds.isBounded(a)
        && bounds.isBounded(b)
        && bounds.least(gap) * bounds.greatest(gap) >= 0) {
      return guards.not(guards.or(less(a, b), less(b, a)));
    }
    return guards.of(wholes.equal(Math.min(a, b), Math.max(a, b)));
  }

  /** A number that is not negative exactly where a comparison of whole numbers holds, or none. */
  int margin(int literal) {
    int atom = Math.max(literal, ~literal);
    if (graph.instruction(atom) != Instruction.WHOLE_LESS
        || !bounds.isBounded(graph.operand(atom, 0))
        || !bounds.isBounded(graph.operand(atom, 1))) {
      return NONE;
    }
    int gap = subtract(graph.operand(atom, 0), graph.operand(atom, 1));
    return literal < 0 ? gap : subtract(wholes.of(-1), gap);
  }

  /** Whether the comparisons that the path has made show that {@code a < b}. */
  boolean isKnownLess(int a, int b) {
    IntList facts = guards.implied(emitter.guard, MOST_FACTS);
    int wanted = subtract(wholes.plus(b, -1), a);
    boolean isKnown = bounds.least(wanted) >= 0;
    for (int i = 0; i < facts.size() && !isKnown; i++) {
      int fact = margin(facts.get(i));
      isKnown = fact != NONE && bounds.least(subtract(wanted, fact)) >= 0;
    }
    return isKnown;
  }
}
