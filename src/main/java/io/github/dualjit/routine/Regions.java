package io.github.dualjit.routine;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Command.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where in a routine each node can first be computed. Leaves are ranked in the order of their
 * definitions, and a node has the rank of its latest leaf.
 */
public final class Regions {
  /** The top level, a loop's body, or an arm of a branch. Its ranks begin at {@code start}. */
  public static final class Region {
    public final @Nullable Region parent;
    public final @Nullable Command owner;
    public final int start;

    private Region(@Nullable Region parent, @Nullable Command owner, int start) {
      this.parent = parent;
      this.owner = owner;
      this.start = start;
    }
  }

  /** The rank of what depends on a leaf that was made later. */
  public static final int UNKNOWN = Integer.MAX_VALUE;

  private final Graph graph;
  private final Map<Integer, Integer> leafRanks = new HashMap<>();
  private final List<Region> byRank = new ArrayList<>();
  private final IntList ranks = new IntList();
  private final IdentityHashMap<Command, Region[]> inner = new IdentityHashMap<>();

  public Regions(Graph graph, List<Command> body) {
    this.graph = graph;
    number(body, open(null, null));
  }

  private Region open(@Nullable Region parent, @Nullable Command owner) {
    Region region = new Region(parent, owner, byRank.size());
    byRank.add(region);
    return region;
  }

  private void number(List<Command> body, Region region) {
    for (Command command : body) {
      List<List<Command>> bodies = Commands.bodies(command);
      Region[] regions = new Region[bodies.size()];
      for (int i = 0; i < regions.length; i++) {
        regions[i] = open(region, command);
        for (int leaf : command instanceof Loop loop ? Commands.entering(loop) : new int[0]) {
          add(leaf, regions[i]);
        }
        number(bodies.get(i), regions[i]);
      }
      inner.put(command, regions);
      for (int leaf : Commands.results(command)) {
        leafRanks.put(leaf, byRank.size());
      }
      byRank.add(region);
    }
  }

  /** Counts a leaf, about which nothing has been asked, as defined at the start of a region. */
  public void add(int leaf, Region region) {
    leafRanks.put(leaf, region.start);
  }

  /** A loop's body, or an arm of a branch. */
  public Region inside(Command command, int body) {
    return Objects.requireNonNull(inner.get(command))[body];
  }

  public int rank(int node) {
    for (int next = ranks.size(); next <= node; next++) {
      int rank = 0;
      if (graph.isInput(next) && graph.port(next) != Port.SIZE) {
        rank = leafRanks.getOrDefault(next, UNKNOWN);
      }
      for (int k = 0; k < graph.arity(next); k++) {
        rank = Math.max(rank, ranks.get(graph.operand(next, k)));
      }
      ranks.add(rank);
    }
    return ranks.get(node);
  }

  public Region of(int node) {
    return byRank.get(rank(node));
  }
}
