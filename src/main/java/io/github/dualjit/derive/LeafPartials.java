package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;

/** The partials with which a forward sweep starts. */
interface LeafPartials {
  /** Adds a variable's partials to the open row of a matrix. */
  void plant(Graph graph, int variable, Matrix row);
}
