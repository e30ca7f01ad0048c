package io.github.dualjit.expr;

import io.github.dualjit.tree.ScriptParts;
import io.github.dualjit.tree.ScriptPrinter;
import io.github.dualjit.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A declaration, a definition, a loop, a function or an output of a structured model. {@link
 * Structures} makes them, and {@link Model#of(List)} checks them and puts them together.
 *
 * <p>Statements are immutable, equal by value and may be shared between threads.
 */
public final class ModelStatement {
  private final List<Statement> parts;

  /** How many loops and functions stand inside each other in it. */
  final int depth;

  ModelStatement(List<Statement> parts, int depth) {
    this.parts = parts;
    this.depth = depth;
  }

  static List<Statement> parts(List<ModelStatement> statements) {
    List<Statement> parts = new ArrayList<>();
    for (ModelStatement statement : statements) {
      parts.addAll(Objects.requireNonNull(statement, "one of the statements is null").parts);
    }
    return parts;
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof ModelStatement that
        && new ScriptParts(parts).equals(new ScriptParts(that.parts));
  }

  @Override
  public int hashCode() {
    return new ScriptParts(parts).hashCode();
  }

  /**
   * Writes formula text.
   *
   * @return one line or more
   */
  @Override
  public String toString() {
    return ScriptPrinter.print(parts);
  }
}
