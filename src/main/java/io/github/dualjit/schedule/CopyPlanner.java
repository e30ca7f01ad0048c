package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans the copying that brings scattered nodes into one array. */
final class CopyPlanner {
  /** Shorter runs are quicker copied one number at a time. */
  static final int SHORTEST_RUN = 12;

  /**
   * More runs than this are copied by a loop over a table, so that code does not grow with them.
   */
  private static final int MOST_UNROLLED_RUNS = 2;

  // Several arrays' shares go in one step, which saves calls, but not so many that C2 is slow on
  // it.
  private static final int MOST_SHARES = 4;
  private static final int BYTES_FOR_SHARE = 100;

  private static final int CONSTANTS = -2;

  /** What one array contributes. */
  private record Share(IntList from, IntList to) {}

  private final Graph graph;
  private final Places places;
  private final Memory memory;
  private final List<Step> steps;
  private final int sharesInStep;

  CopyPlanner(Graph graph, Places places, Memory memory, List<Step> steps, int stepBytes) {
    this.graph = graph;
    this.places = places;
    this.memory = memory;
    this.steps = steps;
    sharesInStep = Math.max(1, Math.min(MOST_SHARES, stepBytes / BYTES_FOR_SHARE));
  }

  /** An array that begins with these nodes without any copying, or none. */
  int existing(int[] nodes) {
    boolean constants = true;
    for (int i = 0; constants && i < nodes.length; i++) {
      constants = graph.isConstant(nodes[i]);
    }
    if (constants) {
      return tableOf(nodes);
    }
    return areNeighbours(nodes, 0, nodes.length) && places.index(nodes[0]) == 0
        ? places.array(nodes[0])
        : NONE;
  }

  /** Whether some of the nodes follow each other in one array. */
  boolean areNeighbours(int[] nodes, int from, int count) {
    for (int i = from; i < from + count; i++) {
      if (graph.isConstant(nodes[i])
          || places.array(nodes[i]) != places.array(nodes[from])
          || places.index(nodes[i]) != places.index(nodes[from]) + i - from) {
        return false;
      }
    }
    return true;
  }

  /** Copies the nodes to ascending positions of an array, or to its start. */
  void copy(int[] nodes, int @Nullable [] positions, int target) {
    Map<Integer, Share> shares = new LinkedHashMap<>();
    Share share = null;
    int previous = NONE;
    for (int i = 0; i < nodes.length; i++) {
      int source = graph.isConstant(nodes[i]) ? CONSTANTS : places.array(nodes[i]);
      if (share == null || source != previous) {
        Share known = shares.get(source);
        share = known != null ? known : new Share(new IntList(), new IntList());
        shares.put(source, share);
        previous = source;
      }
      share.from().add(source == CONSTANTS ? nodes[i] : places.index(nodes[i]));
      share.to().add(positions == null ? i : positions[i]);
    }
    Lines lines = new Lines(places, memory);
    int written = 0;
    for (Map.Entry<Integer, Share> entry : shares.entrySet()) {
      int source = entry.getKey();
      int[] from = entry.getValue().from().toArray();
      if (source == CONSTANTS) {
        source = tableOf(from);
        for (int i = 0; i < from.length; i++) {
          from[i] = i;
        }
      }
      writeShare(lines, source, from, target, entry.getValue().to().toArray());
      if (++written % sharesInStep == 0 || written == shares.size()) {
        steps.add(lines.toStep());
        lines = new Lines(places, memory);
      }
    }
    graph.budget().spend(nodes.length);
  }

  /** Fills a whole output with its constant entries, and with zero elsewhere. */
  void copyConstants(Targets.Output output) {
    double[] template = new double[output.length()];
    for (int i = 0; i < output.nodes().length; i++) {
      int node = output.nodes()[i];
      template[output.positions()[i]] = graph.isConstant(node) ? graph.value(node) : 0;
    }
    Lines lines = new Lines(places, memory);
    Address start = Address.fixed(0);
    int table = memory.newTable(template);
    lines.add(
        new Line.Copy(table, start, output.port().number(), start, lines.count(template.length)));
    steps.add(lines.toStep());
  }

  private int tableOf(int[] constants) {
    double[] values = new double[constants.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = graph.value(constants[i]);
    }
    return memory.newTable(values);
  }

  private static void writeShare(Lines lines, int source, int[] from, int target, int[] to) {
    if (from.length == 1) {
      lines.store(target, Address.fixed(to[0]), lines.load(source, Address.fixed(from[0])));
      return;
    }
    int runs = Indices.runs(from, to);
    if (runs <= from.length / SHORTEST_RUN) {
      writeRuns(lines, source, from, target, to, runs);
      return;
    }
    IntList fills = Indices.startsOfFills(from, to);
    if (fills.size() <= from.length / SHORTEST_RUN) {
      writeFills(lines, source, from, target, to, fills);
      return;
    }
    int loop = lines.beginLoop(from.length);
    int value = lines.load(source, lines.address(from, loop));
    lines.store(target, lines.address(to, loop), value);
    lines.endLoop();
  }

  private static void writeFills(
      Lines lines, int source, int[] from, int target, int[] to, IntList starts) {
    int[] sources = new int[starts.size()];
    int[] firsts = new int[sources.length];
    int[] limits = new int[sources.length];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = from[starts.get(i)];
      firsts[i] = to[starts.get(i)];
      limits[i] = to[(i + 1 < sources.length ? starts.get(i + 1) : to.length) - 1] + 1;
    }
    int each = lines.beginLoop(sources.length, Line.Order.ASCENDING);
    int value = lines.load(source, lines.address(sources, each));
    Line fill =
        new Line.Loop(
            lines.lookUp(firsts, each), lines.lookUp(limits, each), Line.Order.INDEPENDENT);
    lines.store(target, Address.of(lines.add(fill)), value);
    lines.endLoop();
    lines.endLoop();
  }

  private static void writeRuns(
      Lines lines, int source, int[] from, int target, int[] to, int runs) {
    int[] sources = new int[runs];
    int[] targets = new int[runs];
    int[] counts = new int[runs];
    for (int run = 0, start = 0; run < runs; start += counts[run++]) {
      sources[run] = from[start];
      targets[run] = to[start];
      counts[run] = Indices.endOfRun(from, to, start) - start;
    }
    if (runs <= MOST_UNROLLED_RUNS) {
      for (int run = 0; run < runs; run++) {
        Address first = Address.fixed(sources[run]);
        lines.add(
            new Line.Copy(
                source, first, target, Address.fixed(targets[run]), lines.count(counts[run])));
      }
      return;
    }
    int loop = lines.beginLoop(runs, Line.Order.ASCENDING);
    Address first = lines.address(sources, loop);
    lines.add(
        new Line.Copy(
            source, first, target, lines.address(targets, loop), lines.lookUp(counts, loop)));
    lines.endLoop();
  }
}
