package io.github.dualjit.compile;

import io.github.dualjit.derive.BadFactors;

/**
 * The vector port of a masked sweep: what the caller gave, a direction, a second one, the choices
 * of {@link BadFactors}, and a weight for each row.
 *
 * @param given how many weights of a Lagrangian or a product there are, or columns of a batch
 */
record SweepVector(int given, int variables, int rows) {
  int direction() {
    return given;
  }

  int probe() {
    return given + variables;
  }

  int choices() {
    return given + 2 * variables;
  }

  int weights() {
    return choices() + BadFactors.WEIGHTS;
  }

  int length() {
    return weights() + rows;
  }
}
