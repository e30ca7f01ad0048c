package io.github.dualjit.graph;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import io.github.dualjit.op.WideForms;
import io.github.dualjit.op.WideOps;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes a lowered graph's nodes with a wide exponent, each as a fraction and an exponent of the
 * graph's own precision. A fraction is normalized only where it could otherwise leave the range,
 * which follows from the operations that made it.
 */
public final class Widening {
  /**
   * A number in two nodes.
   *
   * @param exponent none where it is known to be zero
   * @param spread a bound on the size of the fraction's own exponent, unless it has none
   * @param isNormal whether the exponent is the one that normalizing would give
   */
  public record Pair(int fraction, int exponent, int spread, boolean isNormal) {
    private Pair(int fraction, int exponent, int spread) {
      this(fraction, exponent, spread, false);
    }

    /** For a fraction of the same size. */
    private Pair with(int other) {
      return new Pair(other, exponent, spread, isNormal);
    }
  }

  private final Builder builder;
  private final Graph graph;
  private final WideForms forms;
  private final Map<Op, Rule> knownForms = new HashMap<>();
  private final boolean single;

  // The spread of a normal fraction, the most that one may have, and the bits that a sum can
  // cancel.
  private final int window;
  private final int widest;
  private final int digits;

  private final IntList fractions = new IntList();
  private final IntList exponents = new IntList();
  private final IntList spreads = new IntList();
  private final BitSet normals = new BitSet();

  public Widening(Builder builder) {
    this.builder = builder;
    graph = builder.graph();
    single = builder.arithmetic().single();
    forms = new WideForms(single);
    window = single ? 16 : 128;
    widest = single ? 120 : 1016;
    digits = single ? 25 : 54;
  }

  /** Says that a leaf is the normal fraction that goes with another. Any other leaf is plain. */
  public void define(int leaf, int exponent) {
    put(leaf, new Pair(leaf, exponent, window, true));
  }

  /** Widens nodes that come each after its operands. */
  public void widen(IntList order) {
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (node < fractions.size() && fractions.get(node) != NONE) {
        continue;
      }
      Pair[] operands = new Pair[graph.arity(node)];
      for (int k = 0; k < operands.length; k++) {
        operands[k] = of(graph.operand(node, k));
      }
      put(
          node,
          !graph.isLeaf(node)
              ? apply(graph.op(node), operands)
              : graph.isWhole(node) ? exact(node) : plain(node));
    }
  }

  private void put(int node, Pair pair) {
    while (fractions.size() <= node) {
      fractions.add(NONE);
      exponents.add(NONE);
      spreads.add(0);
    }
    fractions.set(node, pair.fraction);
    exponents.set(node, pair.exponent);
    spreads.set(node, pair.spread);
    normals.set(node, pair.isNormal);
  }

  private Pair of(int node) {
    return new Pair(fractions.get(node), exponents.get(node), spreads.get(node), normals.get(node));
  }

  /** A widened node, rounded to the graph's precision. */
  public int narrowed(int node) {
    Pair pair = of(node);
    if (builder.arithmetic().exponents() == Arithmetic.Exponents.UNVANISHING) {
      return argument(pair);
    }
    return pair.exponent == NONE
        ? pair.fraction
        : part(WideOps.SCALED, pair.fraction, pair.exponent);
  }

  /** The parts in which a widened node is kept in memory. */
  public Pair stored(int node) {
    Pair pair = normal(of(node));
    return new Pair(pair.fraction, exponentOf(pair), window, true);
  }

  /** A whole number or a condition. */
  private static Pair exact(int node) {
    return new Pair(node, NONE, 0);
  }

  private Pair plain(int node) {
    if (graph.isConstant(node)) {
      double value = graph.value(node);
      int spread = value != 0 && Double.isFinite(value) ? Math.abs(Math.getExponent(value)) + 1 : 0;
      if (spread <= window) {
        return new Pair(node, NONE, spread);
      }
    }
    return normal(new Pair(node, NONE, widest));
  }

  private Pair normal(Pair x) {
    if (isNormal(x)) {
      return x;
    }
    int bound = graph.constant(Math.scalb(1.0, window));
    int exponent = part(WideOps.NORMAL_EXPONENT, x.fraction, exponentOf(x), bound);
    int fraction = part(WideOps.SCALED, x.fraction, gap(x.exponent, exponent));
    return new Pair(fraction, exponent == builder.zero() ? NONE : exponent, window, true);
  }

  private boolean isNormal(Pair x) {
    return x.isNormal || (x.exponent == NONE && x.spread <= window);
  }

  /** The same number, with a spread of at most this much. */
  private Pair within(Pair x, int spread) {
    return x.spread <= spread ? x : normal(x);
  }

  private int exponentOf(Pair x) {
    return x.exponent == NONE ? builder.zero() : x.exponent;
  }

  private int part(Op op, int... operands) {
    return builder.applyKeepingShape(op, operands);
  }

  /** The difference of two exponents. */
  private int gap(int a, int b) {
    if (a == b || b == NONE) {
      return a == b ? builder.zero() : a;
    }
    return a == NONE ? part(Ops.NEGATE, b) : part(Ops.SUBTRACT, a, b);
  }

  private int plus(int a, int b) {
    return a == NONE || b == NONE ? Math.max(a, b) : part(Ops.ADD, a, b);
  }

  private Pair apply(Op op, Pair... x) {
    Instruction instruction = op.instruction();
    return switch (instruction) {
      case ADD, SUBTRACT ->
          add(x[0], instruction == Instruction.ADD ? x[1] : apply(Ops.NEGATE, x[1]));
      case MULTIPLY, DIVIDE, SQUARE -> multiply(op, x[0], x[x.length - 1]);
      case NEGATE, ABS, PLUS_ZERO -> x[0].with(part(op, x[0].fraction));
      case NAN_WITH -> x[1].with(part(op, x[0].fraction, x[1].fraction));
      case SQRT -> root(op, normal(x[0]));
      case SUM, ORDERED_SUM -> total(x);
      case LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, NOT_EQUAL -> compare(op, x[0], x[1]);
      case SELECT -> select(x[0].fraction, x[1], x[2]);
      case CALL, REWRITTEN -> call(op, x);
      case FUSED -> add(multiply(Ops.MULTIPLY, x[0], x[1]), x[2]);
      case TO_REAL -> plain(graph.add(op, x[0].fraction));
      case WHOLE_FROM_REAL -> exact(graph.add(op, argument(x[0])));
      default -> {
        int[] operands = new int[x.length];
        for (int k = 0; k < x.length; k++) {
          operands[k] = x[k].fraction;
        }
        boolean isLogic = instruction.isCondition() && !instruction.takesWhole(0);
        yield exact(isLogic ? part(op, operands) : graph.add(op, operands));
      }
    };
  }

  private Pair add(Pair first, Pair second) {
    Pair a = within(first, widest - digits);
    Pair b = within(second, widest - digits);
    int spread = Math.max(a.spread, b.spread) + digits;
    if (a.exponent == b.exponent) {
      return new Pair(part(Ops.ADD, a.fraction, b.fraction), a.exponent, spread);
    }
    if (a.exponent == NONE) {
      return add(b, a);
    }
    int gap = gap(a.exponent, b.exponent);
    return new Pair(
        part(WideOps.SUM, a.fraction, b.fraction, gap),
        plus(part(WideOps.SUM_EXPONENT, a.fraction, b.fraction, gap), b.exponent),
        spread);
  }

  private Pair multiply(Op op, Pair first, Pair second) {
    boolean fits = first.spread + second.spread < widest;
    Pair a = fits ? first : within(first, widest / 2 - 1);
    Pair b = fits ? second : within(second, widest / 2 - 1);
    int exponent =
        op.instruction() != Instruction.DIVIDE
            ? plus(a.exponent, b.exponent)
            : a.exponent == b.exponent ? NONE : gap(a.exponent, b.exponent);
    int fraction = op.arity() == 1 ? part(op, a.fraction) : part(op, a.fraction, b.fraction);
    return new Pair(fraction, exponent, a.spread + b.spread + 1);
  }

  private Pair root(Op op, Pair x) {
    int exponent = x.exponent == NONE ? NONE : part(Ops.MULTIPLY, graph.constant(0.5), x.exponent);
    return new Pair(part(op, x.fraction), exponent, window / 2 + 1);
  }

  private Pair total(Pair[] terms) {
    if (terms.length <= Sums.LONGEST_FOLD) {
      Pair total = terms[0];
      for (int i = 1; i < terms.length; i++) {
        total = add(total, terms[i]);
      }
      return total;
    }
    int[] parts = new int[2 * terms.length];
    for (int i = 0; i < terms.length; i++) {
      Pair term = within(terms[i], widest - 2 * digits);
      parts[i] = term.fraction;
      parts[terms.length + i] = exponentOf(term);
    }
    return new Pair(
        graph.add(WideOps.TOTAL_FRACTION, parts), graph.add(WideOps.TOTAL_EXPONENT, parts), widest);
  }

  private Pair compare(Op op, Pair a, Pair b) {
    if (a.exponent == b.exponent || hasNoSize(a) || hasNoSize(b)) {
      return exact(part(op, a.fraction, b.fraction));
    }
    Pair left = within(a, window);
    Pair right = within(b, window);
    int gap = gap(right.exponent, left.exponent);
    int aligned = part(WideOps.BESIDE, right.fraction, gap, graph.constant(3 * window));
    return exact(part(op, left.fraction, aligned));
  }

  /** Whether it is a constant zero, infinity or NaN. */
  private boolean hasNoSize(Pair x) {
    return x.spread == 0 && graph.isConstant(x.fraction);
  }

  private Pair select(int condition, Pair a, Pair b) {
    if (graph.isConstant(condition)) {
      return graph.value(condition) != 0 ? a : b;
    }
    int exponent =
        a.exponent == b.exponent || hasNoSize(b)
            ? a.exponent
            : hasNoSize(a) ? b.exponent : part(Ops.WHERE, condition, exponentOf(a), exponentOf(b));
    return new Pair(
        part(Ops.WHERE, condition, a.fraction, b.fraction),
        exponent,
        Math.max(a.spread, b.spread),
        isNormal(a) && isNormal(b));
  }

  private Pair call(Op op, Pair[] x) {
    Rule expansion = op.expansion();
    if (expansion != null) {
      return build(expansion, x, null, new IdentityHashMap<>());
    }
    if (op.equals(WideOps.FAR_POWER)) {
      Pair base = normal(x[0]);
      int[] parts = {base.fraction, exponentOf(base), argument(x[1])};
      return new Pair(part(WideOps.POWER_FRACTION, parts), part(WideOps.POWER_EXPONENT, parts), 2);
    }
    return switch (op.key() == null ? op.name() : "") {
      case "exp" -> exp(op, argument(x[0]));
      case "log" -> log(op, normal(x[0]));
      case "sign" -> new Pair(part(op, x[0].fraction), NONE, 1);
      case "copysign" -> x[0].with(part(op, x[0].fraction, x[1].fraction));
      default -> {
        int[] arguments = new int[x.length];
        for (int k = 0; k < x.length; k++) {
          arguments[k] = argument(x[k]);
        }
        Pair result = plain(part(op, arguments));
        yield build(formOf(op), x, result, new IdentityHashMap<>());
      }
    };
  }

  private int argument(Pair x) {
    int least = graph.constant(single ? Float.MIN_VALUE : Double.MIN_VALUE);
    return x.exponent == NONE ? x.fraction : part(WideOps.ARGUMENT, x.fraction, x.exponent, least);
  }

  private Pair exp(Op op, int x) {
    int exponent = part(WideOps.EXP_EXPONENT, x, graph.constant(single ? 80 : 700));
    int rest = part(WideOps.PLUS_OCTAVES, x, part(Ops.NEGATE, exponent));
    return normal(new Pair(part(op, rest), exponent, widest));
  }

  private Pair log(Op op, Pair x) {
    int log = part(op, x.fraction);
    return new Pair(
        x.exponent == NONE ? log : part(WideOps.PLUS_OCTAVES, log, x.exponent), NONE, digits);
  }

  private Rule formOf(Op op) {
    Rule form = knownForms.get(op);
    if (form == null) {
      form = forms.of(op);
      knownForms.put(op, form);
    }
    return form;
  }

  /** A form uses its parts many times, so each is {@code built} once. */
  private Pair build(
      Rule rule, Pair[] arguments, @Nullable Pair result, IdentityHashMap<Rule, Pair> built) {
    Pair known = built.get(rule);
    if (known != null) {
      return known;
    }
    return switch (rule.kind()) {
      case ARGUMENT -> arguments[rule.index()];
      case RESULT, PARTIAL -> Objects.requireNonNull(result);
      case NUMBER -> plain(builder.constant(rule.value()));
      case CALL -> {
        Pair[] operands = new Pair[rule.operands().size()];
        for (int k = 0; k < operands.length; k++) {
          operands[k] = build(rule.operands().get(k), arguments, result, built);
        }
        Pair pair = apply(rule.op(), operands);
        built.put(rule, pair);
        yield pair;
      }
    };
  }
}
