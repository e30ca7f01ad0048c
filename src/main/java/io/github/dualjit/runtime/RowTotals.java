package io.github.dualjit.runtime;

import io.github.dualjit.math.Sums;
import java.util.Arrays;

/**
 * Adds the totals of blocks pairwise, as a binary counter carries. Any aligned run of 2^k blocks is
 * a subtree of that sum, so threads can total such runs and still give the same bits.
 */
final class RowTotals {
  /** What is totalled, from a block of values and a block for each partial. */
  enum Kind {
    /** The value, then each partial. */
    SUM,
    /** The lower triangle, by rows, of the products of the value and the partials. */
    SQUARES,
    /** The same, where a zero partial makes its product zero. */
    MASKED_SQUARES;

    int width(int partials) {
      return this == SUM ? partials + 1 : Math.toIntExact((partials + 1L) * (partials + 2) / 2);
    }

    void ofBlock(double[][] blocks, int count, double[] totals) {
      for (int i = 0, at = 0; i < blocks.length; i++) {
        if (this == SUM) {
          totals[i] = Sums.unordered(blocks[i], 0, count);
          continue;
        }
        BlockProducts.row(blocks, i, count, totals, at);
        for (int j = 0; j <= i; j++, at++) {
          if (this == MASKED_SQUARES && i > 0 && Double.isNaN(totals[at])) {
            totals[at] = BlockProducts.masked(blocks[i], blocks[j], j > 0, count);
          }
        }
      }
    }
  }

  private final double[][] pending = new double[Integer.SIZE + 1][0];
  private int width;
  private int depth;
  private int added;

  void begin(int totalCount) {
    width = totalCount;
    depth = 0;
    added = 0;
  }

  /** The array to fill before {@link #addToBlock}. */
  double[] next() {
    if (pending[depth].length < width) {
      pending[depth] = new double[width];
    }
    return pending[depth];
  }

  /** Takes what {@link #next} holds into the block's totals. */
  void addToBlock(boolean isFirst) {
    depth++;
    if (!isFirst) {
      merge();
    }
  }

  void endBlock() {
    for (int carry = ++added; carry % 2 == 0; carry /= 2) {
      merge();
    }
  }

  double[] finish() {
    if (depth == 0) {
      Arrays.fill(next(), 0);
    }
    while (depth > 1) {
      merge();
    }
    return pending[0];
  }

  private void merge() {
    double[] later = pending[--depth];
    double[] earlier = pending[depth - 1];
    for (int i = 0; i < width; i++) {
      earlier[i] += later[i];
    }
  }
}
