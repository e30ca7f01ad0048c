package io.github.dualjit.reader;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.JavaWholes;
import io.github.dualjit.op.WholeFunction;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Proves bounds on whole numbers, from the ranges of their leaves and the tests of their loops.
 * Most subscripts then need no check, and most sums no wrapping.
 */
final class Bounds {
  /** Bounds are doubles, which are exact up to here. Past it a number counts as unbounded. */
  private static final double EXACT = 0x1p52;

  private static final double UNBOUNDED = 0x1p63;

  /** In each step of a loop, its index times the stride is at most the limit. */
  private record Test(long stride, int limit) {}

  private final Graph graph;
  private final Map<Integer, double[]> ranges = new HashMap<>();
  private final Map<Integer, Test> tests = new HashMap<>();

  Bounds(Graph graph) {
    this.graph = graph;
  }

  void assume(int leaf, double least, double greatest) {
    ranges.put(leaf, new double[] {least, greatest});
  }

  /** The least and the greatest value of a Java type. */
  static double[] of(Class<?> type) {
    if (type == long.class) {
      return new double[] {-UNBOUNDED, UNBOUNDED};
    }
    if (type == boolean.class || type == char.class) {
      return new double[] {0, type == char.class ? Character.MAX_VALUE : 1};
    }
    double size = type == byte.class ? 0x1p7 : type == short.class ? 0x1p15 : 0x1p31;
    return new double[] {-size, size - 1};
  }

  void assumeIndex(int index, long stride, int limit) {
    assume(index, 0, Math.max(0, Math.floor(greatest(limit) / (double) stride)));
    tests.put(index, new Test(stride, limit));
  }

  double least(int node) {
    return range(node)[0];
  }

  double greatest(int node) {
    return range(node)[1];
  }

  boolean isWithin(int node, double[] range) {
    return least(node) >= range[0] && greatest(node) <= range[1];
  }

  boolean isBounded(int node) {
    return least(node) > -UNBOUNDED && greatest(node) < UNBOUNDED;
  }

  private double[] range(int node) {
    double[] range = ranges.get(node);
    if (range == null) {
      range = find(node);
      boolean isExact = range[0] >= -EXACT && range[1] <= EXACT;
      range = isExact ? range : of(long.class);
      ranges.put(node, range);
    }
    return range;
  }

  private double[] find(int node) {
    if (graph.isWholeConstant(node)) {
      return new double[] {(double) graph.whole(node), (double) graph.whole(node)};
    }
    Instruction instruction = graph.instruction(node);
    if (instruction == Instruction.INPUT || instruction == Instruction.WHOLE_FROM_REAL) {
      return of(long.class);
    }
    Affine form = Affine.of(graph, node);
    if (form.coefficient(node) == 0) {
      return new double[] {-greatest(form, -1), greatest(form, 1)};
    }
    double[] a = range(graph.operand(node, graph.arity(node) - 2));
    double[] b = range(graph.operand(node, graph.arity(node) - 1));
    if (instruction == Instruction.WHOLE_SELECT) {
      return hull(a[0], a[1], b[0], b[1]);
    }
    if (instruction == Instruction.WHOLE_MULTIPLY) {
      return hull(a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]);
    }
    return ofCall(WholeFunction.of(graph.op(node)), a, b);
  }

  private static double[] hull(double a, double b, double c, double d) {
    return new double[] {
      Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d))
    };
  }

  private static double[] ofCall(WholeFunction function, double[] a, double[] b) {
    double size = Math.max(-a[0], a[1]);
    if (function.equals(JavaWholes.MIN) || function.equals(JavaWholes.MAX)) {
      return function.equals(JavaWholes.MIN)
          ? new double[] {Math.min(a[0], b[0]), Math.min(a[1], b[1])}
          : new double[] {Math.max(a[0], b[0]), Math.max(a[1], b[1])};
    } else if (function.equals(JavaWholes.NARROW)) {
      return new double[] {-Math.pow(2, b[0] - 1), Math.pow(2, b[0] - 1) - 1};
    } else if (function.equals(JavaWholes.DIVIDE)) {
      return b[0] < 1 || size > EXACT || b[1] > EXACT
          ? new double[] {-size, size}
          : hull(
              quotient(a[0], b[0]),
              quotient(a[0], b[1]),
              quotient(a[1], b[0]),
              quotient(a[1], b[1]));
    } else if (function.equals(JavaWholes.REMAINDER)) {
      double most = Math.max(0, Math.min(size, Math.max(-b[0], b[1]) - 1));
      return new double[] {a[0] < 0 ? -most : 0, a[1] > 0 ? most : 0};
    } else if (function.equals(JavaWholes.AND) && (a[0] >= 0 || b[0] >= 0)) {
      return new double[] {0, Math.min(a[0] < 0 ? UNBOUNDED : a[1], b[0] < 0 ? UNBOUNDED : b[1])};
    } else if (function.equals(JavaWholes.SHIFT_RIGHT)
        || (function.equals(JavaWholes.SHIFT_UNSIGNED) && a[0] >= 0)) {
      double least = b[0] == b[1] ? Math.pow(2, b[0]) : 1;
      return new double[] {
        Math.floor((b[0] == b[1] ? a[0] : Math.min(a[0], 0)) / least),
        Math.floor(Math.max(a[1], 0) / least)
      };
    } else if (function.equals(JavaWholes.SHIFT_LEFT)
        || function.equals(JavaWholes.SHIFT_UNSIGNED)) {
      return of(long.class);
    }
    // Bitwise operations keep within the width of their operands.
    double widest = Math.max(Math.max(-a[0], a[1] + 1), Math.max(-b[0], b[1] + 1));
    double width = Math.scalb(1.0, Math.getExponent(Math.max(1, widest - 1)) + 1);
    return new double[] {Math.min(a[0], b[0]) < 0 ? -width : 0, width - 1};
  }

  private static double quotient(double a, double b) {
    long whole = (long) a / (long) b;
    return (double) whole;
  }

  /**
   * An upper bound on a form times a sign. Indices give way to their limits, the innermost first.
   */
  private double greatest(Affine form, int sign) {
    TreeMap<Integer, Double> terms = new TreeMap<>();
    double constant = add(form, sign, terms);
    double best = constant + plainBound(terms);
    for (Integer node = terms.isEmpty() ? null : terms.lastKey();
        node != null;
        node = terms.lowerKey(node)) {
      Test test = tests.get(node);
      double factor = Objects.requireNonNull(terms.get(node));
      if (test != null && factor > 0 && factor % (double) test.stride == 0) {
        terms.remove(node);
        constant += add(Affine.of(graph, test.limit), factor / (double) test.stride, terms);
        best = Math.min(best, constant + plainBound(terms));
      }
    }
    return best;
  }

  private static double add(Affine form, double factor, Map<Integer, Double> terms) {
    for (Map.Entry<Integer, Long> term : form.terms().entrySet()) {
      terms.merge(term.getKey(), factor * term.getValue(), Double::sum);
    }
    double constant = factor * (double) form.constant();
    return Math.abs(constant) > EXACT ? Double.POSITIVE_INFINITY : constant;
  }

  private double plainBound(Map<Integer, Double> terms) {
    double bound = 0;
    for (Map.Entry<Integer, Double> term : terms.entrySet()) {
      double most = term.getValue() * range(term.getKey())[term.getValue() > 0 ? 1 : 0];
      bound += Math.abs(most) > EXACT ? Double.POSITIVE_INFINITY : most;
    }
    return bound;
  }
}
