package io.github.dualjit.derive;

/**
 * An adjoint with its sign, and a small power of two, not yet applied. The factor 2 of a sum of
 * squares is then applied once for each variable rather than once for each term.
 */
record Scaled(int scale, int node) {
  static final int LARGEST = 4;
}
