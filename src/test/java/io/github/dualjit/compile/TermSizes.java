package io.github.dualjit.compile;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The logarithms of the sums of the sizes of the terms in a formula's derivatives, which bound what
 * cancellation can do to them. It also finds the products of the chain rule that underflow.
 */
final class TermSizes {
  static final List<Op> OPS =
      RandomModels.named("+ + - * * / / / exp exp exp log log sqrt square negate");

  private static final double NOTHING = Double.NEGATIVE_INFINITY;

  private final int n;
  private final double least;
  private final Flat flat;
  private final double[] logs;
  private final double[][] first;
  private final double[][] second;
  private boolean productUnderflows;

  TermSizes(Model model, Point point, double leastNormal) {
    n = point.x().length;
    least = Math.log(leastNormal);
    flat = Flat.of(List.of(Trees.node(model.outputs().get(0))));
    List<Expr> sizes = new ArrayList<>();
    for (int id = 0; id < flat.size(); id++) {
      sizes.add(Functions.log(Functions.abs(Trees.wrap(flat.node(id), Expr.class))));
    }
    logs = new double[flat.size()];
    Jit.standard()
        .with(Precision.WIDE)
        .with(Backend.INTERPRETER)
        .value(Model.of(sizes, model.variables(), model.parameters()))
        .withParameters(point.parameters())
        .evaluate(point.x(), logs);
    first = new double[logs.length][];
    second = new double[logs.length][];
    for (int id = 0; id < logs.length; id++) {
      first[id] = nothing(n);
      second[id] = nothing(n * n);
      if (flat.node(id).isInput()
          && model.variables().contains(Functions.variable(flat.node(id).name()))) {
        first[id][model.offsetOf(flat.node(id).name())] = 0;
      }
      sweepForward(id);
    }
    sweepBack();
  }

  /** Whether every subexpression is a number other than zero, in wide arithmetic. */
  boolean isRegular() {
    return Arrays.stream(logs).allMatch(Double::isFinite);
  }

  /**
   * Whether a term, or a value that is a factor of one, underflows other than in a quotient or a
   * logarithm.
   */
  boolean productUnderflows() {
    return productUnderflows;
  }

  /** Whether a sum, or a logarithm near 1, loses digits that a float would miss. */
  boolean cancels() {
    for (int id = 0; id < logs.length; id++) {
      String name = flat.node(id).op().name();
      boolean adds = name.equals("+") || name.equals("-");
      if ((adds || name.equals("log")) && logs[id] < (adds ? logs[flat.operand(id, 0)] : 0) - 3) {
        return true;
      }
    }
    return false;
  }

  double first(int i) {
    return first[flat.root(0)][i];
  }

  double second(int entry) {
    return second[flat.root(0)][entry];
  }

  private static double[] nothing(int count) {
    double[] logs = new double[count];
    Arrays.fill(logs, NOTHING);
    return logs;
  }

  private void add(double[] sums, int at, double term, int id) {
    boolean isProduct = !List.of("/", "log").contains(flat.node(id).op().name());
    productUnderflows |= isProduct && term > NOTHING && term < least;
    if (term > NOTHING) {
      sums[at] = Math.max(sums[at], term) + Math.log1p(Math.exp(-Math.abs(sums[at] - term)));
    }
  }

  private void sweepForward(int id) {
    for (int k = 0; k < flat.node(id).arity(); k++) {
      int u = flat.operand(id, k);
      add(nothing(1), 0, Math.min(logs[id], slope(id, k)), id);
      for (int i = 0; i < n; i++) {
        add(first[id], i, slope(id, k) + first[u][i], id);
        for (int j = 0; j < n; j++) {
          add(second[id], i * n + j, slope(id, k) + second[u][i * n + j], id);
          for (int l = 0; l < flat.node(id).arity(); l++) {
            add(
                second[id],
                i * n + j,
                curvature(id, k, l) + first[u][i] + first[flat.operand(id, l)][j],
                id);
          }
        }
      }
    }
  }

  private void sweepBack() {
    double[] adjoints = nothing(logs.length);
    double[][] moved = new double[logs.length][];
    Arrays.setAll(moved, id -> nothing(n));
    adjoints[flat.root(0)] = 0;
    for (int id = logs.length - 1; id >= 0; id--) {
      for (int k = 0; k < flat.node(id).arity(); k++) {
        int u = flat.operand(id, k);
        add(adjoints, u, adjoints[id] + slope(id, k), id);
        // A factor that is half way to underflow already is what takes the product there.
        productUnderflows |=
            adjoints[id] < least / 2
                && adjoints[id] > NOTHING
                && adjoints[id] + slope(id, k) < least;
        for (int j = 0; j < n; j++) {
          add(moved[u], j, moved[id][j] + slope(id, k), id);
          for (int l = 0; l < flat.node(id).arity(); l++) {
            add(
                moved[u],
                j,
                adjoints[id] + curvature(id, k, l) + first[flat.operand(id, l)][j],
                id);
          }
        }
      }
    }
  }

  private double slope(int id, int k) {
    double u = logs[flat.operand(id, k)];
    return switch (flat.node(id).op().name()) {
      case "*", "/", "sqrt", "square" -> logs[id] - u;
      case "exp" -> logs[id];
      case "log" -> -u;
      default -> 0;
    };
  }

  private double curvature(int id, int k, int l) {
    double both = logs[flat.operand(id, k)] + logs[flat.operand(id, l)];
    return switch (flat.node(id).op().name()) {
      case "*" -> k == l ? NOTHING : 0;
      case "/" -> k + l == 0 ? NOTHING : logs[id] - both;
      case "sqrt", "square" -> logs[id] - both;
      case "exp" -> logs[id];
      case "log" -> -both;
      default -> NOTHING;
    };
  }
}
