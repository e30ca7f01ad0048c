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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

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

  /**
   * How to work a model out.
   *
   * @param lowestRow the first row of second partials that is wanted, since they cost the most
   * @param noise unless zero, the seed of a last-place error in each result that loops may round
   *     differently
   */
  record Rules(boolean masked, int lowestRow, long noise) {}

  private record Pair(int row, int column) {}

  private static final LocalCalculus LOCAL = LocalCalculus.DOUBLE;

  double value;
  private final Rules rules;
  private boolean isConstant;
  // Whether it has partials, and yet a zero or an infinity from data keeps it where it is.
  private boolean isAbsorbed;
  private final Map<Integer, Partial> first = new HashMap<>();
  private final Map<Pair, Partial> second = new HashMap<>();

  private Jet(double value, Rules rules) {
    this.value = value;
    this.rules = rules;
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
    return of(model, point, new Rules(masked, 0, 0));
  }

  static List<Jet> of(Model model, Point point, Rules rules) {
    Random noise = new Random(rules.noise);
    Map<String, Jet> inputs = new HashMap<>();
    int n = model.variables().size();
    for (int i = 0; i < n; i++) {
      Jet variable = new Jet(point.x()[i], rules);
      variable.first.put(i, Partial.ONE);
      variable.first.put(n, new Partial(point.direction()[i], Math.abs(point.direction()[i])));
      inputs.put(model.variables().get(i).name(), variable);
    }
    for (int i = 0; i < model.parameters().size(); i++) {
      inputs.put(model.parameters().get(i).name(), new Jet(point.parameters()[i], rules));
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
        jets[id] = new Jet(node.value(), rules);
        jets[id].isConstant = true;
      } else {
        jets[id] = node.isInput() ? inputs.get(node.name()) : apply(node.op(), operands);
        if (rules.noise != 0 && !node.isInput()) {
          jets[id].shake(node.op(), noise);
        }
      }
    }
    List<Jet> outputs = new ArrayList<>();
    for (int i = 0; i < model.outputs().size(); i++) {
      outputs.add(jets[flat.root(i)]);
    }
    return outputs;
  }

  private void shake(Op op, Random noise) {
    boolean mayDiffer = op.arity() == Op.VARIADIC || !op.inLoops().equals(op);
    if (mayDiffer && value != (float) value && Double.isFinite(value)) {
      value += noise.nextInt(-2, 3) * Math.ulp(value);
    }
  }

  /** The weighted sum, from which a mask drops the outputs whose weight is zero. */
  static Jet weighted(List<Jet> outputs, double[] weights) {
    Jet total = new Jet(0, outputs.isEmpty() ? new Rules(true, 0, 0) : outputs.get(0).rules);
    for (int i = 0; i < weights.length; i++) {
      total.addLinear(outputs.get(i), weights[i], !total.rules.masked || weights[i] != 0);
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
    if (op.equals(Ops.LOGSUMEXP)) {
      return logSumExp(operands);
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
    Jet result = new Jet(LOCAL.value(op, at), operands[0].rules);
    result.isConstant = constant;
    for (int k = 0; k < at.length; k++) {
      if (op.equals(Ops.SUM)) {
        result.addLinear(operands[k], 1, true);
      } else if (op.slope(k) != null) {
        result.addLinear(operands[k], slope(op, k, at), isChosen(op, k, at));
        for (int l = 0; l < at.length; l++) {
          if (op.curvature(k, l) != null) {
            result.addQuadratic(operands[k], operands[l], LOCAL.curvature(op, k, l, at));
          }
        }
      }
    }
    result.pin(op, operands, at);
    return result;
  }

  /**
   * A slope that underflows in a function's tail is no zero for the mask: it is just too small to
   * show.
   */
  private static double slope(Op op, int k, double[] at) {
    double slope = LOCAL.slope(op, k, at);
    boolean inTail =
        slope == 0
            && op.curvature(k, k) != null
            && Arrays.stream(at).allMatch(u -> Double.isFinite(u) && Math.abs(u) > 1);
    return inTail ? Math.copySign(1e-315, slope) : slope;
  }

  private boolean isPinned() {
    return first.isEmpty() || isAbsorbed;
  }

  /** A finite number that an infinity has made, and that nothing moves, has zero partials. */
  private void pin(Op op, Jet[] operands, double[] at) {
    boolean allPinned = true;
    boolean hasExtreme = false;
    boolean hasInfinity = false;
    boolean stays = value == 0 || Double.isInfinite(value);
    for (int k = 0; k < at.length; k++) {
      hasInfinity |= Double.isInfinite(at[k]);
      if (operands[k].isPinned() || (!op.equals(Ops.SUM) && op.slope(k) == null)) {
        hasExtreme |= at[k] == 0 || Double.isInfinite(at[k]);
      } else if (!op.equals(Ops.WHERE) || isChosen(op, k, at)) {
        allPinned = false;
        for (double nudge : new double[] {-1e-9, 1e-9}) {
          double[] near = at.clone();
          near[k] += nudge * Math.max(Double.MIN_NORMAL, Math.abs(at[k]));
          stays &= Double.isFinite(at[k]) && Math.abs(LOCAL.value(op, near)) == Math.abs(value);
        }
      }
    }
    isAbsorbed = allPinned || (hasExtreme && stays && !op.equals(Ops.WHERE));
    if (rules.masked && isAbsorbed && hasInfinity && Double.isFinite(value)) {
      first.replaceAll((direction, partial) -> Partial.ZERO);
      second.replaceAll((pair, partial) -> Partial.ZERO);
    }
  }

  /** The textbook form, shifted by the greatest term as a constant. */
  private static Jet logSumExp(Jet[] terms) {
    Jet greatest = new Jet(Double.NEGATIVE_INFINITY, terms[0].rules);
    for (Jet term : terms) {
      greatest.value = Math.max(greatest.value, term.value);
    }
    Jet[] shares = new Jet[terms.length];
    for (int k = 0; k < terms.length; k++) {
      Jet gap = apply(Ops.SUBTRACT, terms[k], greatest);
      gap.value = terms[k].value == greatest.value ? 0 : gap.value;
      shares[k] = apply(Ops.named("exp"), gap);
    }
    return apply(Ops.ADD, greatest, apply(Ops.named("log"), apply(Ops.SUM, shares)));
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
        (i, p) -> {
          if (i >= rules.lowestRow) {
            v.first.forEach(
                (j, q) -> {
                  if (j <= i) {
                    second.merge(new Pair(i, j), term(factor, p, q), Partial::plus);
                  }
                });
          }
        });
  }

  private Partial term(double factor, Partial p, Partial q) {
    double size = Math.abs(factor) * p.size * q.size;
    return rules.masked && (p.value == 0 || q.value == 0)
        ? new Partial(0, Double.isFinite(size) ? size : 0)
        : new Partial(factor * p.value * q.value, size);
  }
}
