package io.github.dualjit.syntax;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers and functions that the top level, a loop, a range or a function brings in. */
final class Block {
  /** What the block is of. */
  enum Kind {
    TOP_LEVEL,
    LOOP,
    RANGE,
    FUNCTION
  }

  /** A number or a condition. */
  record Symbol(Usage usage, int offset, boolean isCondition) {}

  /** A function, which has no results until it has been read. */
  static final class Callee {
    final Usage usage;
    final int parameters;
    final ArrayRules arrays;
    int results;

    Callee(Usage usage, int parameters, ArrayRules arrays) {
      this.usage = usage;
      this.parameters = parameters;
      this.arrays = arrays;
    }
  }

  final Kind kind;
  final @Nullable Block outer;
  final int depth;
  final ArrayRules arrays;

  /** What each of its statements needs: the bounds of the loops around them. */
  final Usage header;

  /** What needs its bare expressions: the model's outputs, or a function. */
  final Usage results;

  final boolean isInFunction;
  final Map<String, Symbol> numbers = new LinkedHashMap<>();
  final Map<String, Callee> functions = new LinkedHashMap<>();

  Block(Kind kind, @Nullable Block outer, ArrayRules arrays, Usage header, Usage results) {
    this.kind = kind;
    this.outer = outer;
    this.arrays = arrays;
    this.header = header;
    this.results = results;
    depth = outer == null ? 0 : outer.depth + 1;
    isInFunction = kind == Kind.FUNCTION || (outer != null && outer.isInFunction);
  }

  /** Looks outward, and if {@code locally}, no further than the function that this is in. */
  @Nullable Symbol number(String name, boolean locally) {
    Symbol own = numbers.get(name);
    return own != null || outer == null || (locally && kind == Kind.FUNCTION)
        ? own
        : outer.number(name, locally);
  }

  @Nullable Callee function(String name, boolean locally) {
    Callee own = functions.get(name);
    return own != null || outer == null || (locally && kind == Kind.FUNCTION)
        ? own
        : outer.function(name, locally);
  }
}
