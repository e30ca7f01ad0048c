package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements without their places, taken apart into words and trees. It is equal by value. */
public final class ScriptParts {
  private final List<Object> words = new ArrayList<>();
  private final List<Node> trees = new ArrayList<>();
  private final List<Statement> statements = new ArrayList<>();

  public ScriptParts(List<Statement> body) {
    add(body);
  }

  /** Every expression and target. */
  public List<Node> trees() {
    return trees;
  }

  /** Every statement, with those of a body after its header. */
  public List<Statement> statements() {
    return statements;
  }

  private void add(List<Statement> body) {
    words.add(body.size());
    for (Statement statement : body) {
      statements.add(statement);
      words.add(statement.getClass().getName());
      words.add(trees.size());
      if (statement instanceof Statement.Declare declare) {
        words.addAll(List.of(declare.role().name(), declare.name()));
        trees.addAll(declare.dimensions());
      } else if (statement instanceof Statement.NewArray array) {
        words.add(array.name());
      } else if (statement instanceof Statement.Define define) {
        trees.addAll(define.targets());
        trees.add(define.value());
      } else if (statement instanceof Statement.AddTo add) {
        trees.addAll(List.of(add.target(), add.value()));
      } else if (statement instanceof Statement.For loop) {
        words.add(loop.index());
        trees.addAll(List.of(loop.first(), loop.last()));
        add(loop.body());
      } else if (statement instanceof Statement.Function function) {
        words.addAll(List.of(function.name(), function.parameters()));
        add(function.body());
      } else {
        trees.add(((Statement.Output) statement).value());
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScriptParts that
        && words.equals(that.words)
        && Equality.holds(trees, that.trees);
  }

  @Override
  public int hashCode() {
    return 31 * words.hashCode() + trees.hashCode();
  }
}
