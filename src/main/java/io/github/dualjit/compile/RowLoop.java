package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.layout.RoutineLayout;
import io.github.dualjit.loop.LaneLayout;
import io.github.dualjit.loop.LaneWriter;
import io.github.dualjit.loop.Strip;
import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.runtime.StripWorkers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a batch's results, as functions of one row, into a loop over a block of rows. */
final class RowLoop extends Rewriter {
  private static final int BLOCK_BYTES = 2048;

  /** A row with more nodes than this gets short blocks, to bound its scratch memory. */
  private static final int LARGEST_ORDINARY_ROW = 20_000;

  private static final int SHORT_BLOCK = 32;

  private final int blockRows;

  private final Wholes wholes;
  private final Range rows;
  private final List<Command> once = new ArrayList<>();
  private final List<Command> row = new ArrayList<>();
  private final @Nullable Storage[] columns;
  private final Map<Port, Storage> ports = new HashMap<>();
  private final List<Storage> kept = new ArrayList<>();

  /** The graph's vector port stands for the columns. */
  RowLoop(Builder builder, int blockRows, int columnCount) {
    super(new Values(builder), false);
    wholes = values.wholes;
    rows = values.newRange(wholes.of(0), values.newSize(new Size.Share(true)));
    columns = new Storage[columnCount];
    this.blockRows = blockRows;
  }

  /** It fixes the order of a batch's sums, so it must not depend on how the rows are run. */
  static int blockRows(Graph graph, int[] results, boolean single) {
    boolean isLarge = new Walk(graph).from(results).order().size() > LARGEST_ORDINARY_ROW;
    return isLarge ? SHORT_BLOCK : BLOCK_BYTES / (single ? Float.BYTES : Double.BYTES);
  }

  @Override
  protected int intercept(int node) {
    if (!graph.isInput(node)) {
      return NONE;
    }
    Port port = graph.port(node);
    if (port == Port.VECTOR) {
      Storage column = newBuffer();
      columns[graph.position(node)] = column;
      return values.load(Access.of(column, rows.index()), row);
    }
    ports.putIfAbsent(port, Storage.view(port.name(), port.number(), wholes.of(0), NONE));
    return values.load(Access.of(ports.get(port), wholes.of(graph.position(node))), once);
  }

  private Storage newBuffer() {
    kept.add(Storage.of("rows", Storage.Kind.BUFFER, wholes.of(blockRows)));
    return kept.get(kept.size() - 1);
  }

  /** The check may be none. */
  StripWorkers.Code compile(Backends backends, int[] results, int check) {
    int[] nodes = IntList.joined(results, check == NONE ? new int[0] : new int[] {check});
    for (int k = 0; k < nodes.length; k++) {
      nodes[k] = node(nodes[k]);
    }
    Variation perRow = new Variation(graph, row);
    Map<Integer, Storage> buffers = new HashMap<>();
    for (int node : nodes) {
      if (!buffers.containsKey(node)) {
        buffers.put(node, newBuffer());
        if (perRow.varies(node)) {
          row.add(new Store(Access.of(buffers.get(node), rows.index()), node));
        } else {
          Range all = values.newRange(wholes.of(0), wholes.of(blockRows)).in(Order.INDEPENDENT);
          once.add(
              Loop.of(all, List.of(new Store(Access.of(buffers.get(node), all.index()), node))));
        }
      }
    }
    Sections sections = layOut(backends);
    RoutineLayout layout = sections.layout;
    for (int k = 0; k < nodes.length; k++) {
      nodes[k] = layout.numberOf(Objects.requireNonNull(buffers.get(nodes[k])));
    }
    int[] columnArrays = new int[columns.length];
    for (int c = 0; c < columns.length; c++) {
      Storage column = columns[c];
      columnArrays[c] = column == null ? NONE : layout.numberOf(column);
    }
    int[] lengths = new int[layout.arrays().size()];
    Arrays.fill(lengths, blockRows);
    return new StripWorkers.Code(
        sections.parts.get(0),
        sections.parts.get(1),
        sections.frames(
            new Object[lengths.length], lengths, new int[0], new long[0], blockRows, null),
        graph.position(rows.to()),
        columnArrays,
        Arrays.copyOf(nodes, results.length),
        check == NONE ? NONE : nodes[results.length]);
  }

  private Sections layOut(Backends backends) {
    List<Command> strip = new ArrayList<>();
    LaneLayout layout = new LaneLayout(values, backends.simd(), List.of());
    new LaneWriter(values, Loop.of(rows, row), Strip.whole(rows, blockRows, wholes), layout)
        .write(strip);
    List<Command> body = new ArrayList<>(once);
    // The loop over the blocks is the caller's. This one stands for it, so that it is left out of
    // what depends on no row.
    body.add(Loop.of(values.newRange(wholes.of(0), wholes.of(1)), strip));
    Storage none = Storage.view("outputs", Port.FIRST_OUTPUT.number(), wholes.of(0), NONE);
    return Sections.of(
        backends, new Routine(values, body, none, List.of()), new int[] {once.size()}, kept);
  }
}
