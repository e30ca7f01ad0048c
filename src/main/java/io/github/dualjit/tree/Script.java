package io.github.dualjit.tree;

import java.util.List;

/**
 * A model with its arrays, loops and functions, as it was written.
 *
 * <p>Without declarations its inputs are free: each is an {@link Node#input}, or an entry of an
 * array that no statement begins.
 *
 * @param isPlain whether it comes from text with ranges and no other structure. Both branches of a
 *     {@code where} then count in full, as they do when written out
 */
public record Script(List<Statement> statements, boolean isPlain) {
  /** The most loops, ranges and functions that may stand inside each other. */
  public static final int DEEPEST = 60;
}
