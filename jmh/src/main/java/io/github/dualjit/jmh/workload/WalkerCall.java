package io.github.dualjit.jmh.workload;

import io.github.dualjit.jmh.rival.DualNumber;
import io.github.dualjit.jmh.rival.TreeWalker;
import java.util.Arrays;

/** The tree walker at a point. */
final class WalkerCall extends PointCall {
  private final TreeWalker walker;
  private final int[][] jacobianColumns;

  WalkerCall(PointProgram program) {
    super(program);
    walker = new TreeWalker(program.model(), program.shape == Shape.HESSIAN);
    jacobianColumns = new int[program.isJacobian() ? vector.length : 0][];
    Arrays.setAll(jacobianColumns, program::columnsOf);
  }

  @Override
  double at(double[] x) {
    walker.setVariables(x);
    if (jacobianColumns.length == 0) {
      DualNumber result = walker.output(0);
      result.copyPartials(vector, 0);
      result.copySecondPartials(entries);
      return result.value();
    }
    int entry = 0;
    for (int row = 0; row < vector.length; row++) {
      DualNumber result = walker.output(row);
      vector[row] = result.value();
      for (int column : jacobianColumns[row]) {
        entries[entry++] = result.partial(column);
      }
    }
    return vector[0];
  }
}
