package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What names stand for while an expression is read: in plain text, or in a script. */
abstract class Scope {
  final SourceText source;

  /** How many subscripts, bounds and dimensions are open. */
  int wholes;

  Scope(SourceText source) {
    this.source = source;
  }

  static @Nullable Node constant(String name) {
    return switch (name) {
      case "pi", "π", "PI" -> Node.constant(Math.PI);
      case "e" -> Node.constant(Math.E);
      default -> null;
    };
  }

  /** The constant that an unknown name spells in another letter case, or else the nearest name. */
  static String suggestion(String name, @Nullable String nearest) {
    String meant = nearest;
    if (nearest == null || !nearest.equalsIgnoreCase(name)) {
      for (String constant : List.of("pi", "e", "inf", "Infinity", "NaN")) {
        meant = constant.equalsIgnoreCase(name) ? constant : meant;
      }
    }
    return meant == null ? "" : " (did you mean " + Names.quote(meant) + "?)";
  }

  SyntaxError notWhole(int offset, String detail) {
    return source.error(
        offset, "a subscript or a bound is arithmetic on constants and indices: " + detail);
  }

  /** Starts a subscript, a bound or a dimension. */
  void beginWhole(int offset) {
    wholes++;
  }

  abstract boolean knows(String name);

  abstract Operand name(String name, int start, int end);

  abstract boolean takesSeveralSubscripts(String stem);

  abstract Operand entry(String stem, List<Operand> subscripts, int start, int end);

  /** Brings the index into scope, after the bounds have been read. */
  abstract void beginRange(String index, int start);

  /** Takes the two bounds and the term, or a root's operands. */
  abstract Operand endRange(Op op, String index, List<Operand> parts, int start, int end);

  /** Brings a root's unknown into scope, until {@link #endRange}. Only a script can hold one. */
  void beginRoot(String unknown, int start) {
    throw source.error(start, "a root cannot stand here");
  }

  /** The text's own functions that may be called here. */
  List<String> functionNames() {
    return List.of();
  }

  boolean hasFunction(String name) {
    return false;
  }

  Operand invoke(String function, List<Operand> arguments, int start, int end) {
    throw new IllegalStateException("no function is named " + function);
  }
}
