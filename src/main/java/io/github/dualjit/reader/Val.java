package io.github.dualjit.reader;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;

/** What a local, a field or an entry holds while a method is read. */
sealed interface Val
    permits Val.Whole,
        Val.Real,
        Val.Symbol,
        Val.Mark,
        Val.Choice,
        Val.Pick,
        Val.Unknown,
        Val.Housed,
        Obj {
  Whole ZERO = new Whole(0);
  Whole ONE = new Whole(1);

  /** Any of Java's whole numbers, or a boolean. */
  record Whole(long value) implements Val {}

  /**
   * A double or a float.
   *
   * @param origin a node that computes it from constants, if it left the range on the way, and
   *     otherwise none. Wide arithmetic gets more from that than from the value
   */
  record Real(double value, int origin) implements Val {
    Real(double value) {
      this(value, Graph.NONE);
    }
  }

  /** A number that is a node of the graph. */
  record Symbol(int node) implements Val {}

  /** The values that are nothing. */
  enum Mark implements Val {
    NULL,
    /** No result, or the second half of a long or a double. */
    VOID
  }

  /** Different values, none of them a choice, under guards of which exactly one holds. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Choice(int[] guards, Val[] values) implements Val {}

  /** The object at a subscript that is a node. */
  record Pick(Members members, int index) implements Val {}

  /** An object about which nothing can be said. All that comes from it is poison. */
  record Unknown(Cause cause) implements Val {}

  /** Only in a field: says that its number is in the kernel's memory. */
  record Housed(Access access) implements Val {}

  static Whole of(boolean truth) {
    return truth ? ONE : ZERO;
  }

  /** The default of a field or an entry. */
  static Val zero(Class<?> type) {
    return !type.isPrimitive() ? Mark.NULL : isReal(type) ? new Real(0) : ZERO;
  }

  static boolean isReal(Class<?> type) {
    return type == double.class || type == float.class;
  }

  /** A boxed primitive as a number. */
  static Val unboxed(Object boxed) {
    if (boxed instanceof Double || boxed instanceof Float) {
      return new Real(((Number) boxed).doubleValue());
    }
    return boxed instanceof Boolean truth
        ? of(truth)
        : new Whole(boxed instanceof Character letter ? letter : ((Number) boxed).longValue());
  }

  static boolean isConstant(Val value) {
    return value instanceof Whole || value instanceof Real;
  }

  /** Whether it is a constant that data can hold, with nothing lost to the range. */
  static boolean fitsData(Val value) {
    return value instanceof Whole || (value instanceof Real real && real.origin == Graph.NONE);
  }

  static boolean isNumber(Val value) {
    return value instanceof Choice choice
        ? isNumber(choice.values[0])
        : isConstant(value) || value instanceof Symbol;
  }

  // On JDK 17, a record's own equals keeps its class loader from being collected.
  @SuppressWarnings("ReferenceEquality")
  static boolean same(Val a, Val b) {
    if (a instanceof Whole x && b instanceof Whole y) {
      return x.value == y.value;
    } else if (a instanceof Real x && b instanceof Real y) {
      return Double.compare(x.value, y.value) == 0 && x.origin == y.origin;
    } else if (a instanceof Symbol x && b instanceof Symbol y) {
      return x.node == y.node;
    } else if (a instanceof Pick x && b instanceof Pick y) {
      return x.members == y.members && x.index == y.index;
    }
    return a == b;
  }
}
