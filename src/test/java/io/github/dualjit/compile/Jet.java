package io.github.dualjit.compile;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.op.LocalCalculus;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The definition of derivatives, as a second-order dual number that works on numbers. It shares
 * only the local factors with the compiler, and those have reference tables of their own. A
 * structural zero is an absent entry. The direction after the last variable is the point's.
 */
final class Jet {
  /**
   * A derivative.
   *
   * @param size the sum of its terms' sizes, which bounds its rounding error
   * @param doubtful whether rounding decides if it is finite, as in the curvature of sqrt(u/u - 1)
   */
  record Partial(double value, double size, boolean doubtful) {
    static final Partial ZERO = new Partial(0, 0);
    static final Partial ONE = new Partial(1, 1);

    Partial(double value, double size) {
      this(value, size, false);
    }

    /** Whether its terms cancel, and are too long to be sure of doing so exactly. */
    boolean isNoise() {
      return Math.abs(value) < 1e-13 * size && size != (float) size;
    }

    Partial plus(Partial other) {
      return new Partial(value + other.value, size + other.size, doubtful || other.doubtful);
    }
  }

  private record Pair(int row, int column) {}

  private static final LocalCalculus LOCAL = LocalCalculus.DOUBLE;

  final double value;
  private final boolean masked;
  private boolean isConstant;
  private final Map<Integer, Partial> first = new HashMap<>();
  private final Map<Pair, Partial> second = new HashMap<>();

  private Jet(double value, boolean masked) {
    this.value = value;
    this.masked = masked;
  }

  Partial first(int direction) {
    return first.getOrDefault(direction, Partial.ZERO);
  }

  Partial second(int row, int column) {
    return second.getOrDefault(
        new Pair(Math.max(row, column), Math.min(row, column)), Partial.ZERO);
  }

  boolean has(int direction) {
    return first.containsKey(direction);
  }

  boolean has(int row, int column) {
    return second.containsKey(new Pair(row, column));
  }

  /** One for each output. */
  static List<Jet> of(Model model, Point point, boolean masked) {
    Map<String, Jet> inputs = new HashMap<>();
    int n = model.variables().size();
    for (int i = 0; i < n; i++) {
      Jet variable = new Jet(point.x()[i], masked);
      variable.first.put(i, Partial.ONE);
      variable.first.put(n, new Partial(point.direction()[i], Math.abs(point.direction()[i])));
      inputs.put(model.variables().get(i).name(), variable);
    }
    for (int i = 0; i < model.parameters().size(); i++) {
      inputs.put(model.parameters().get(i).name(), new Jet(point.parameters()[i], masked));
    }
    Flat flat = Flat.of(model.outputs().stream().map((Expr e) -> Trees.node(e)).toList());
    Jet[] jets = new Jet[flat.size()];
    for (int id = 0; id < jets.length; id++) {
      Node node = flat.node(id);
      Jet[] operands = new Jet[node.arity()];
      for (int k = 0; k < operands.length; k++) {
        operands[k] = jets[flat.operand(id, k)];
      }
      if (node.isConstant()) {
        jets[id] = new Jet(node.value(), masked);
        jets[id].isConstant = true;
      } else {
        jets[id] = node.isInput() ? inputs.get(node.name()) : apply(node.op(), operands);
      }
    }
    List<Jet> outputs = new ArrayList<>();
    for (int i = 0; i < model.outputs().size(); i++) {
      outputs.add(jets[flat.root(i)]);
    }
    return outputs;
  }

  /** The weighted sum, from which a mask drops the outputs whose weight is zero. */
  static Jet weighted(List<Jet> outputs, double[] weights) {
    Jet total = new Jet(0, outputs.get(0).masked);
    for (int i = 0; i < weights.length; i++) {
      total.addLinear(outputs.get(i), weights[i], !total.masked || weights[i] != 0);
    }
    return total;
  }

  private static Jet apply(Op op, Jet... operands) {
    if (op.equals(Ops.PROD)) {
      Jet product = operands[0];
      for (int k = 1; k < operands.length; k++) {
        product = apply(Ops.MULTIPLY, product, operands[k]);
      }
      return product;
    }
    if (op.name().equals("clamp")) {
      return apply(
          Ops.named("min"), apply(Ops.named("max"), operands[0], operands[1]), operands[2]);
    }
    if (op.equals(Ops.POW) && !operands[0].isConstant && operands[1].isConstant) {
      Op power = Ops.powerOf(operands[1].value);
      if (power != null) {
        return apply(power, operands[0]);
      }
    }
    double[] at = new double[operands.length];
    boolean constant = true;
    for (int k = 0; k < at.length; k++) {
      at[k] = operands[k].value;
      constant &= operands[k].isConstant;
    }
    Jet result = new Jet(LOCAL.value(op, at), operands[0].masked);
    result.isConstant = constant;
    for (int k = 0; k < at.length; k++) {
      if (op.equals(Ops.SUM)) {
        result.addLinear(operands[k], 1, true);
      } else if (op.slope(k) != null) {
        result.addLinear(operands[k], LOCAL.slope(op, k, at), isChosen(op, k, at));
        for (int l = 0; l < at.length; l++) {
          if (op.curvature(k, l) != null) {
            result.addQuadratic(operands[k], operands[l], LOCAL.curvature(op, k, l, at));
          }
        }
      }
    }
    return result;
  }

  private static boolean isChosen(Op op, int k, double[] at) {
    return switch (op.name()) {
      case "where" -> (at[0] != 0) == (k == 1);
      case "min" -> !(at[k] > at[1 - k]);
      case "max" -> !(at[k] < at[1 - k]);
      case "minnum" -> Double.isNaN(at[1 - k]) || at[k] <= at[1 - k];
      case "maxnum" -> Double.isNaN(at[1 - k]) || at[k] >= at[1 - k];
      default -> true;
    };
  }

  private void addLinear(Jet u, double factor, boolean chosen) {
    u.first.forEach(
        (i, p) ->
            first.merge(i, chosen ? term(factor, p, Partial.ONE) : Partial.ZERO, Partial::plus));
    u.second.forEach(
        (ij, p) -> second.merge(ij, chosen ? secondTerm(factor, p) : Partial.ZERO, Partial::plus));
  }

  private Partial secondTerm(double factor, Partial p) {
    Partial term = term(factor, p, Partial.ONE);
    return new Partial(
        term.value, term.size, p.doubtful || (p.isNoise() && !Double.isFinite(factor)));
  }

  private void addQuadratic(Jet u, Jet v, double factor) {
    u.first.forEach(
        (i, p) ->
            v.first.forEach(
                (j, q) -> {
                  if (j <= i) {
                    second.merge(new Pair(i, j), term(factor, p, q), Partial::plus);
                  }
                }));
  }

  private Partial term(double factor, Partial p, Partial q) {
    double size = Math.abs(factor) * p.size * q.size;
    return masked && (p.value == 0 || q.value == 0)
        ? new Partial(0, Double.isFinite(size) ? size : 0)
        : new Partial(factor * p.value * q.value, size);
  }
}
