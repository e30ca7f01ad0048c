package io.github.dualjit.compile;

import io.github.dualjit.derive.Seeds;
import io.github.dualjit.graph.Port;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel computes. Every kind is a choice of these few things.
 *
 * @param weighted whether the root is the sum of the outputs, weighted by the vector port
 * @param listsValues whether the outputs go to the first port, rather than one being returned
 * @param first the seeds of the first derivative, which goes to the next free port
 * @param second the seeds of the second derivative, which goes to the second port
 * @param sparse whether the second port leaves structural zeros out
 */
public record Goal(
    boolean weighted,
    boolean listsValues,
    @Nullable Seeds first,
    @Nullable Seeds second,
    boolean sparse) {
  /** What a choice amounts to. Each has its own arguments. */
  enum Kind {
    VALUE,
    GRADIENT,
    SEEDED,
    JACOBIAN,
    JACOBIAN_TIMES_VECTOR,
    VECTOR_TIMES_JACOBIAN,
    HESSIAN,
    HESSIAN_TIMES_VECTOR,
    LAGRANGIAN
  }

  private static final Seeds ONE_VECTOR = new Seeds(1, 0);

  /** For a model whose outputs cannot be counted yet. */
  static final Goal LISTED_VALUES = new Goal(false, true, null, null, false);

  public static final Goal GRADIENT = new Goal(false, false, Seeds.UNIT, null, false);
  public static final Goal JACOBIAN = new Goal(false, true, Seeds.UNIT, null, false);
  public static final Goal SPARSE_JACOBIAN = new Goal(false, true, Seeds.UNIT, null, true);
  public static final Goal HESSIAN = new Goal(false, false, Seeds.UNIT, Seeds.UNIT, false);
  public static final Goal SPARSE_HESSIAN = new Goal(false, false, Seeds.UNIT, Seeds.UNIT, true);
  public static final Goal LAGRANGIAN = new Goal(true, false, Seeds.UNIT, Seeds.UNIT, true);
  public static final Goal JACOBIAN_TIMES_VECTOR = new Goal(false, true, ONE_VECTOR, null, false);
  public static final Goal VECTOR_TIMES_JACOBIAN = new Goal(true, true, Seeds.UNIT, null, false);
  public static final Goal HESSIAN_TIMES_VECTOR =
      new Goal(false, false, Seeds.UNIT, ONE_VECTOR, false);

  public static Goal values(int outputs) {
    return new Goal(false, outputs != 1, null, null, false);
  }

  static Goal seeded(int partials) {
    return new Goal(false, false, new Seeds(partials, 0), null, false);
  }

  Kind kind() {
    if (first == null) {
      return Kind.VALUE;
    }
    if (weighted) {
      return listsValues ? Kind.VECTOR_TIMES_JACOBIAN : Kind.LAGRANGIAN;
    }
    if (second != null) {
      return second.isUnit() ? Kind.HESSIAN : Kind.HESSIAN_TIMES_VECTOR;
    }
    if (first.isUnit()) {
      return listsValues ? Kind.JACOBIAN : Kind.GRADIENT;
    }
    return listsValues ? Kind.JACOBIAN_TIMES_VECTOR : Kind.SEEDED;
  }

  Goal asSparse() {
    return new Goal(weighted, listsValues, first, second, true);
  }

  Port firstPort() {
    return listsValues ? Port.SECOND_OUTPUT : Port.FIRST_OUTPUT;
  }

  /** How many rows the first derivative has. */
  int roots(int outputs) {
    return weighted ? 1 : outputs;
  }
}
