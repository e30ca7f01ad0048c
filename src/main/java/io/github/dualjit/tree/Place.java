package io.github.dualjit.tree;

/**
 * Where something stands in a model's text.
 *
 * @param offset in chars from the start of the text
 * @param line from 1
 */
public record Place(int offset, int line) {
  /** For what was built as a tree, and has not been printed. */
  public static final Place NOWHERE = new Place(0, 0);
}
