package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.tree.Interrupts;
import java.util.List;

/**
 * What each row of a matrix takes from vertices, under one binding. The nodes are the variables,
 * then the vertices, then the rows, and each edge is labelled with the cell of its factor.
 *
 * <p>A Hessian is the Jacobian of a gradient, so its rows are the adjoints of the variables, and
 * those of the vertices follow them. An adjoint depends on the adjoints of its users, and on its
 * partners in second derivatives.
 */
final class Dependences {
  final int variables;

  /** The node of the first row. */
  final int firstRow;

  final int rows;
  final boolean isHessian;
  final Adjacency edges;

  /** The nodes that the rows depend on, each after those that it does; without the variables. */
  final int[] order;

  Dependences(List<Occurrences> sites, int variables, int vertices, int rows, boolean isHessian) {
    this.variables = variables;
    this.rows = rows;
    this.isHessian = isHessian;
    firstRow = variables + vertices;
    edges = new Adjacency(firstRow + rows + (isHessian ? vertices : 0), true);
    do {
      for (Occurrences site : sites) {
        if (site.role != Site.Role.ENTRIES) {
          add(site);
        }
      }
    } while (edges.endPass());
    order = sort();
  }

  private void add(Occurrences site) {
    for (int run = 0; run < site.count; run++) {
      if (!site.isPresent(run)) {
        continue;
      }
      int row = site.row(run);
      int column = site.column(run);
      boolean isSlope = site.role == Site.Role.SLOPE;
      edges.add(isSlope ? row : firstRow + row, column, site.index(run));
      if (isHessian && (isSlope || !site.isSquare)) {
        edges.add(firstRow + column, isSlope ? firstRow + row : row, site.index(run));
      }
    }
  }

  boolean isRow(int node) {
    return node >= firstRow && node < firstRow + rows;
  }

  private int[] sort() {
    IntList sorted = new IntList();
    boolean[] seen = new boolean[edges.nodes()];
    IntList path = new IntList();
    for (int root = firstRow; root < firstRow + rows; root++) {
      Interrupts.poll(root);
      if (edges.degree(root) > 0) {
        path.add(root);
        path.add(edges.starts[root]);
      }
      while (!path.isEmpty()) {
        int edge = path.last();
        int node = path.get(path.size() - 2);
        if (edge == edges.starts[node + 1]) {
          path.truncate(path.size() - 2);
          sorted.add(node);
          continue;
        }
        path.set(path.size() - 1, edge + 1);
        int next = edges.targets[edge];
        if (next >= variables && !seen[next]) {
          seen[next] = true;
          path.add(next);
          path.add(edges.starts[next]);
        }
      }
    }
    return sorted.toArray();
  }
}
