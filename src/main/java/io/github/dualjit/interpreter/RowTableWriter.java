package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.Frames;
import io.github.dualjit.runtime.StreamWorkers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Makes tables of a wide batch's row. Generated loops would grow with the columns, until HotSpot no
 * longer compiles them and the processor no longer caches them.
 */
public final class RowTableWriter {
  /** Shorter strips would spend their time entering loops, and waiting for the next column. */
  private static final int SHORTEST_STRIP = 256;

  /** With more buffers than this, a strip is only one block, to bound its scratch memory. */
  private static final int MOST_LONG_BUFFERS = 20_000;

  private final Graph graph;
  private final boolean single;

  // For a node that depends on the row its buffer, and for another the complement of its register.
  private final int[] places;
  private final int[] users;
  private final IntList free = new IntList();
  private final List<RowConstants.Entry> once = new ArrayList<>();
  private final List<RowTable.Entry> strip = new ArrayList<>();
  private final int widest;
  private int buffers = Program.FIRST_FREE + RowTable.SPARES;

  /** The graph's vector port stands for the columns. Its sums must have been unrolled. */
  public RowTableWriter(Graph graph, boolean single) {
    this.graph = graph;
    this.single = single;
    places = new int[graph.size()];
    users = new int[graph.size()];
    int arity = RowTable.SPARES;
    for (Op op : graph.operations()) {
      arity = Math.max(arity, op.arity());
    }
    widest = arity;
  }

  /** The check, which may be none, is emitted as one more result. */
  public StreamWorkers.Code write(int[] results, int check, int blockRows) {
    int[] emitted = IntList.joined(results, check == NONE ? new int[0] : new int[] {check});
    IntList order = new Walk(graph).from(links(check)).from(emitted).order();
    for (int i = 0; i < order.size(); i++) {
      for (int k = 0; k < graph.arity(order.get(i)); k++) {
        users[graph.operand(order.get(i), k)]++;
      }
    }
    // The results that each node is, as linked lists.
    int[] first = IntList.filled(graph.size(), NONE);
    int[] next = new int[emitted.length];
    for (int k = 0; k < emitted.length; k++) {
      next[k] = first[emitted[k]];
      first[emitted[k]] = k;
      users[emitted[k]]++;
    }
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!isColumn(node)) {
        enter(node);
      }
      for (int k = first[node]; k != NONE; k = next[k]) {
        int place = acquire(node);
        strip.add(new RowTable.Emit(k, place));
        release(node, place);
      }
    }
    int rows = buffers > MOST_LONG_BUFFERS ? blockRows : Math.max(blockRows, SHORTEST_STRIP);
    int[] lengths = IntList.filled(buffers, rows);
    return new StreamWorkers.Code(
        new RowConstants(once, widest, single),
        new RowTable(strip),
        new Frames(
            single,
            new Object[buffers],
            lengths,
            IntList.filled(buffers, NONE),
            new BitSet(),
            new long[0],
            null),
        rows,
        results.length);
  }

  /** The running totals of the check, first to last, so that no term waits for the later ones. */
  private int[] links(int check) {
    IntList links = new IntList();
    for (int node = check; node != NONE; ) {
      links.add(node);
      node =
          switch (graph.instruction(node)) {
            case FUSED -> graph.operand(node, 2);
            case ADD -> graph.operand(node, 0);
            default -> NONE;
          };
    }
    int[] inOrder = new int[links.size()];
    for (int i = 0; i < inOrder.length; i++) {
      inOrder[i] = links.removeLast();
    }
    return inOrder;
  }

  private boolean isColumn(int node) {
    return graph.isInput(node) && graph.port(node) == Port.VECTOR;
  }

  private void enter(int node) {
    int[] operands = graph.operands(node);
    boolean varies = false;
    for (int k = 0; k < operands.length; k++) {
      operands[k] = acquire(operands[k]);
      varies |= operands[k] >= 0;
    }
    if (!varies) {
      places[node] = ~(widest + once.size());
      once.add(
          graph.isInput(node)
              ? RowConstants.Entry.input(graph.port(node), graph.position(node))
              : graph.isLeaf(node)
                  ? RowConstants.Entry.constant(graph.value(node))
                  : RowConstants.Entry.operation(graph.op(node), operands));
      return;
    }
    // Taken before the operands' buffers are freed, since a whole-block function reads them twice.
    places[node] = newBuffer();
    strip.add(new RowTable.Operation(graph.op(node), places[node], operands, single));
    for (int k = 0; k < operands.length; k++) {
      release(graph.operand(node, k), operands[k]);
    }
  }

  /** A column is copied for each use, since buffers that held them all would leave the cache. */
  private int acquire(int node) {
    if (!isColumn(node)) {
      return places[node];
    }
    int buffer = newBuffer();
    strip.add(new RowTable.Load(graph.position(node), buffer));
    return buffer;
  }

  private void release(int node, int place) {
    if (place >= 0 && (isColumn(node) || --users[node] == 0)) {
      free.add(place);
    }
  }

  private int newBuffer() {
    return free.isEmpty() ? buffers++ : free.removeLast();
  }
}
