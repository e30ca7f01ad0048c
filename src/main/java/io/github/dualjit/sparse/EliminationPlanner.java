package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.binding.Structure;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.tree.Interrupts;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out an {@link Elimination}, unless it would cost too much. */
final class EliminationPlanner {
  private final Dependences graph;
  private final Adjacency edges;
  private final Pattern pattern;
  private final long mostWork;
  private final long mostBytes;
  private final Products.Writer inCells = new Products.Writer(true);
  private final Products.Writer inEntries = new Products.Writer(false);

  // The gradient of each vertex is a stretch of these lists, by ascending variable.
  private final IntList columns = new IntList();
  private final IntList sources = new IntList();
  private final int[] starts;
  private final int[] ends;

  // For each variable or vertex, what the open gradient or row has for it, if its stamp is current.
  private final int[] stamps;
  private final int[] cellOf;
  private final IntList met = new IntList();
  private int stamp;
  private int cells;
  private long work;

  /** Takes the count of the cells that the sites fill. */
  EliminationPlanner(Dependences graph, Pattern pattern, int cells, long mostWork, long mostBytes) {
    this.graph = graph;
    this.pattern = pattern;
    this.cells = cells;
    this.mostWork = mostWork;
    this.mostBytes = Math.min(mostBytes, Integer.MAX_VALUE);
    edges = graph.edges;
    int nodes = graph.order.length == 0 ? 0 : graph.firstRow;
    starts = new int[nodes];
    ends = new int[nodes];
    stamps = new int[nodes];
    cellOf = new int[nodes];
  }

  @Nullable Elimination plan() {
    int firstOwn = cells;
    int count = graph.order.length;
    for (long i = 0; i < 2L * count; i++) {
      Interrupts.poll(i);
      int node = graph.order[(int) (i % count)];
      if (i < count && node < graph.firstRow) {
        formGradient(node);
      } else if (i >= count && node >= graph.firstRow) {
        addPartners(node);
      }
      if (isTooCostly()) {
        return null;
      }
    }
    return new Elimination(inCells.finish(), inEntries.finish(), firstOwn, cells);
  }

  private boolean isTooCostly() {
    long bytes = inCells.bytes() + inEntries.bytes() + (long) Double.BYTES * columns.size();
    return work > mostWork || bytes > mostBytes || cells > Structure.MOST_ENTRIES / 2;
  }

  /**
   * Lists a node's operands among the variables and vertices, each once, and leaves the cell with
   * the total of its factors.
   */
  private int[] operands(int node) {
    stamp++;
    met.truncate(0);
    int firstNew = cells;
    for (int edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      int operand = edges.targets[edge];
      if (operand >= graph.firstRow) {
        continue;
      }
      if (stamps[operand] != stamp) {
        stamps[operand] = stamp;
        cellOf[operand] = edges.labels[edge];
        met.add(operand);
      } else {
        if (cellOf[operand] < firstNew) {
          update(cells, Sites.ONE, cellOf[operand]);
          cellOf[operand] = cells++;
        }
        update(cellOf[operand], Sites.ONE, edges.labels[edge]);
      }
    }
    return met.toArray();
  }

  private void update(int cell, int factor, int source) {
    inCells.add(cell, factor, source);
    work++;
  }

  private void formGradient(int vertex) {
    int[] operands = operands(vertex);
    int operandStamp = stamp++;
    met.truncate(0);
    for (int operand : operands) {
      for (int i = starts[operand]; i < ends[operand]; i++) {
        meet(columns.get(i));
      }
    }
    for (int operand : operands) {
      if (operand < graph.variables && stamps[operand] == operandStamp) {
        met.add(operand);
      }
    }
    int[] variables = met.toArray();
    Arrays.sort(variables);
    starts[vertex] = columns.size();
    for (int variable : variables) {
      // A variable that only the vertex itself reads keeps the cell of its slope.
      if (stamps[variable] == stamp) {
        if (cellOf[variable] != NONE) {
          update(cells, Sites.ONE, cellOf[variable]);
        }
        cellOf[variable] = cells++;
      }
      columns.add(variable);
      sources.add(cellOf[variable]);
    }
    ends[vertex] = columns.size();
    for (int k = 0; k < operands.length && !isTooCostly(); k++) {
      for (int i = starts[operands[k]]; i < ends[operands[k]]; i++) {
        update(cellOf[columns.get(i)], cellOf[operands[k]], sources.get(i));
      }
    }
  }

  /** Notes a variable of an operand's gradient, and keeps its cell if it is an operand too. */
  private void meet(int variable) {
    if (stamps[variable] != stamp) {
      cellOf[variable] = stamps[variable] == stamp - 1 ? cellOf[variable] : NONE;
      stamps[variable] = stamp;
      met.add(variable);
    }
  }

  /** Adds what a row, or the adjoint of a vertex, takes from the gradients of its operands. */
  private void addPartners(int node) {
    int owner = node - graph.firstRow;
    for (int partner : operands(node)) {
      int factor = cellOf[partner];
      if (graph.isRow(node)) {
        addToRow(owner, factor, partner);
        continue;
      }
      for (int i = starts[owner]; i < ends[owner] && !isTooCostly(); i++) {
        int row = columns.get(i);
        if (partner < graph.variables) {
          if (partner <= row) {
            inEntries.add(pattern.entry(row, partner), factor, sources.get(i));
          }
          work++;
        } else if (starts[partner] < ends[partner] && columns.get(starts[partner]) <= row) {
          update(cells, factor, sources.get(i));
          addToRow(row, cells++, partner);
        }
      }
    }
  }

  private void addToRow(int row, int factor, int vertex) {
    int last = graph.isHessian ? row : graph.variables;
    int entry = NONE;
    for (int i = starts[vertex]; i < ends[vertex] && columns.get(i) <= last; i++) {
      int column = columns.get(i);
      boolean isNext = entry != NONE && pattern.column(entry + 1) == column;
      entry = isNext ? entry + 1 : pattern.entry(row, column);
      inEntries.add(entry, factor, sources.get(i));
      work++;
    }
  }
}
