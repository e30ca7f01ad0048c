package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.internal;

import java.util.List;

/** The operations of nodes that carry a name, and have a meaning only in a script. */
public final class ScriptOps {
  /** A declared or defined number or condition, a function's parameter, or an index. */
  public static final Op REFERENCE = internal("reference", 0).define();

  /** An entry of the named array. Its operands are the subscripts. */
  public static final Op ENTRY = internal("entry", Op.VARIADIC).define();

  /** A call of the script's own function of that name. Its operands are the arguments. */
  public static final Op INVOKE = internal("invoke", Op.VARIADIC).define();

  // A range's name is its index, and its operands are the first and last index and the term.
  public static final Op SUM = internal("sum", 3).define();
  public static final Op PROD = internal("prod", 3).define();
  public static final Op MAX = internal("max", 3).define();
  public static final Op MIN = internal("min", 3).define();
  public static final Op LOGSUMEXP = internal("logsumexp", 3).define();

  public static final List<Op> RANGES = List.of(SUM, PROD, MAX, MIN, LOGSUMEXP);

  /**
   * Its name is the unknown. Its operands are a guess or a bracket's ends, and then the function.
   */
  public static final Op ROOT = internal("root", Op.VARIADIC).define();

  private ScriptOps() {}

  /** Whether text can call something of this lower-case name without defining it. */
  public static boolean isBuiltIn(String name) {
    return Ops.findFunction(name) != null;
  }

  /** The inverse of {@link #combiner}. */
  public static Op rangeOf(Op combiner) {
    for (Op range : RANGES) {
      if (combiner(range).equals(combiner)) {
        return range;
      }
    }
    throw new IllegalArgumentException(combiner + " does not run over a range");
  }

  /** The operation that joins a range's terms. One of two operands folds from the left. */
  public static Op combiner(Op range) {
    if (range.equals(SUM) || range.equals(PROD)) {
      return range.equals(SUM) ? Ops.SUM : Ops.PROD;
    }
    return range.equals(LOGSUMEXP) ? Ops.LOGSUMEXP : Ops.named(range.name());
  }

  /** The value of a range with no terms. */
  public static double empty(Op range) {
    if (range.equals(SUM) || range.equals(PROD)) {
      return range.equals(SUM) ? 0 : 1;
    }
    return range.equals(MIN) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
  }
}
