package io.github.dualjit.tree;

import java.util.List;

/**
 * One statement of a {@link Script}. Numbers, arrays and functions have separate names. A name
 * means what the nearest statement above, in the same or an enclosing body, made it.
 */
public sealed interface Statement {
  Place place();

  /** What an input is for. */
  enum Role {
    VAR,
    PARAM,
    INDEX,
    /** A name in a declaration's brackets. Text does not spell its declaration out. */
    SIZE
  }

  /** An input: a number if it has no dimensions. Only at the top level. */
  record Declare(Place place, Role role, String name, List<Node> dimensions) implements Statement {}

  /**
   * Begins an array that later statements define. Text does not spell it out: it stands at the top
   * level of the script or of a function, before the statement or outermost loop that first defines
   * an entry.
   */
  record NewArray(Place place, String name, int rank) implements Statement {}

  /**
   * Defines references or entries. With several targets, the value invokes a function that has as
   * many results.
   */
  record Define(Place place, List<Node> targets, Node value) implements Statement {}

  /** Adds into an entry. */
  record AddTo(Place place, Node target, Node value) implements Statement {}

  /** Runs its body for each index from first to last. */
  record For(Place place, String index, Node first, Node last, List<Statement> body)
      implements Statement {}

  /** A function, whose results are the outputs of its body. None of those stands in a loop. */
  record Function(Place place, String name, List<String> parameters, List<Statement> body)
      implements Statement {}

  /** A bare expression. */
  record Output(Place place, Node value) implements Statement {}
}
