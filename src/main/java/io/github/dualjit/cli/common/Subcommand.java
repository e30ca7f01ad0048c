package io.github.dualjit.cli.common;

/** A command of the program. Its class carries picocli's annotations, and gets {@code --help}. */
public interface Subcommand {
  int SUCCESS = 0;
  int NOT_CONVERGED = 1;
  int BAD_INPUT = 2;

  /**
   * Does the work and returns the exit status.
   *
   * @throws IllegalArgumentException for bad input, with a message for the user
   */
  int run(Terminal terminal);
}
