package io.github.dualjit.solver.algebra;

import io.github.dualjit.graph.IntList;
import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * An order of the columns of J in which the factor of J'J stays sparse. Each row starts as a clique
 * of its columns, and eliminating a column merges its cliques. Degrees are Amestoy, Davis and
 * Duff's upper bounds.
 */
final class MinimumDegree {
  private static final int[] MERGED = {};

  private final int[][] cliques;
  private final IntList[] cliquesOf;
  private final int[] degrees;
  private final boolean[] isTaken;
  private final int[] columnMarks;
  private final int[] cliqueMarks;

  /** How many of a clique's columns lie outside the newest one. */
  private final int[] outside;

  private final PriorityQueue<Long> queue = new PriorityQueue<>();
  private final IntList order = new IntList();
  private final IntList crowded = new IntList();
  private int cliqueCount;

  static int[] of(SparseRows matrix) {
    return new MinimumDegree(matrix).eliminateAll();
  }

  private MinimumDegree(SparseRows matrix) {
    int count = matrix.columnCount;
    cliques = new int[matrix.rowCount() + count][];
    cliqueMarks = new int[cliques.length];
    outside = new int[cliques.length];
    cliquesOf = new IntList[count];
    degrees = new int[count];
    isTaken = new boolean[count];
    columnMarks = new int[count];
    // A column in very many rows would end up late anyway, and be revisited at every step.
    double mostRows = 32 + 10.0 * matrix.columns.length / count;
    for (int column = 0; column < count; column++) {
      cliquesOf[column] = new IntList();
      isTaken[column] = matrix.columnLength(column) > mostRows;
      if (isTaken[column]) {
        crowded.add(column);
      }
    }
    for (int row = 0; row < matrix.rowCount(); row++) {
      int[] clique =
          Arrays.stream(matrix.columns, matrix.rowStarts[row], matrix.rowStarts[row + 1])
              .filter(column -> !isTaken[column])
              .toArray();
      if (row == 0 || !Arrays.equals(clique, cliques[cliqueCount - 1])) {
        for (int column : clique) {
          cliquesOf[column].add(cliqueCount);
          degrees[column] = Math.min(count, degrees[column] + clique.length - 1);
        }
        cliques[cliqueCount++] = clique;
      }
    }
  }

  private int[] eliminateAll() {
    for (int column = 0; column < degrees.length; column++) {
      offer(column);
    }
    while (!queue.isEmpty()) {
      long least = queue.remove();
      int column = (int) least;
      if (!isTaken[column] && least >> 32 == degrees[column]) {
        eliminate(column);
      }
    }
    return IntList.joined(order.toArray(), crowded.toArray());
  }

  private void offer(int column) {
    queue.add((long) degrees[column] << 32 | column);
  }

  private void take(int column) {
    isTaken[column] = true;
    order.add(column);
  }

  private void eliminate(int pivot) {
    take(pivot);
    int merged = cliqueCount++;
    int[] neighbours = mergeCliques(pivot, merged);
    for (int column : neighbours) {
      for (int k = 0; k < cliquesOf[column].size(); k++) {
        int clique = cliquesOf[column].get(k);
        outside[clique] =
            (cliqueMarks[clique] == merged ? outside[clique] : cliques[clique].length) - 1;
        cliqueMarks[clique] = merged;
      }
    }
    IntList remaining = new IntList();
    for (int column : neighbours) {
      long beyond = dropMergedCliques(cliquesOf[column]);
      if (beyond == 0) {
        take(column); // it adds nothing to the pivot's fill
      } else {
        remaining.add(column);
        cliquesOf[column].add(merged);
        degrees[column] = (int) Math.min(degrees.length, beyond + neighbours.length - 1);
        offer(column);
      }
    }
    cliques[merged] = remaining.toArray();
  }

  private int[] mergeCliques(int pivot, int mark) {
    IntList neighbours = new IntList();
    for (int clique : cliquesOf[pivot].toArray()) {
      for (int column : cliques[clique]) {
        if (!isTaken[column] && columnMarks[column] != mark) {
          columnMarks[column] = mark;
          neighbours.add(column);
        }
      }
      cliques[clique] = MERGED;
    }
    return neighbours.toArray();
  }

  /** Returns how many columns the others have outside the newest clique. */
  private long dropMergedCliques(IntList list) {
    long beyond = 0;
    int kept = 0;
    for (int k = 0; k < list.size(); k++) {
      int clique = list.get(k);
      if (outside[clique] > 0) {
        beyond += outside[clique];
        list.set(kept++, clique);
      } else {
        cliques[clique] = MERGED;
      }
    }
    list.truncate(kept);
    return beyond;
  }
}
