package io.github.dualjit.routine;

/** Copies commands with their arrays or their order changed, and rebuilds no node. */
public class CommandRewriter extends Rewriter {
  public CommandRewriter(Values values) {
    super(values, false);
  }

  @Override
  protected int intercept(int node) {
    return node;
  }
}
