package io.github.dualjit.compile;

import io.github.dualjit.derive.Matrix;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.schedule.Targets;
import java.util.Arrays;

/** Places the entries of a matrix in an output array. */
final class Layouts {
  /** The longest array that every JVM can allocate. */
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** More zeros than this are quicker cleared all at once. */
  private static final int MOST_STORED_ZEROS = 16;

  private Layouts() {}

  static Targets.Output list(Port port, int[] nodes) {
    int[] positions = new int[nodes.length];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = i;
    }
    return new Targets.Output(port, nodes.length, positions, nodes);
  }

  /** Lays a matrix out. If {@code mirrored}, each entry below the diagonal stands above it too. */
  static Targets.Output place(
      Graph graph, Port port, Matrix matrix, int[] nodes, Pattern layout, boolean mirrored) {
    long[] placed = new long[mirrored ? 2 * nodes.length : nodes.length];
    int count = 0;
    for (int row = 0; row < matrix.rows(); row++) {
      for (int entry = matrix.start(row); entry < matrix.end(row); entry++) {
        int column = matrix.column(entry);
        placed[count++] = (long) layout.entry(row, column) << 32 | nodes[entry];
        if (mirrored && column != row) {
          placed[count++] = (long) layout.entry(column, row) << 32 | nodes[entry];
        }
      }
    }
    Arrays.sort(placed, 0, count);
    if (layout.size() - count <= MOST_STORED_ZEROS) {
      int[] all = IntList.filled(layout.size(), graph.constant(0));
      for (int i = 0; i < count; i++) {
        all[(int) (placed[i] >> 32)] = (int) placed[i];
      }
      return list(port, all);
    }
    int[] positions = new int[count];
    int[] sorted = new int[count];
    for (int i = 0; i < count; i++) {
      positions[i] = (int) (placed[i] >> 32);
      sorted[i] = (int) placed[i];
    }
    return new Targets.Output(port, layout.size(), positions, sorted);
  }
}
