package io.github.dualjit.sparse;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Sizes;
import io.github.dualjit.binding.Structure;
import io.github.dualjit.derive.EntryLimit;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Heap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model's sizes and index data decide about its sparse matrix. */
public final class SparsePlan {
  /** An elimination with no more products than this for each site's run and entry is cheap. */
  private static final int CHEAP_PRODUCTS = 6;

  /** What is held at once for a run of a site, at least: its place or its edge, with a label. */
  private static final int RUN_BYTES = 8;

  /** An elimination may take this share of the memory, as its lists are copied while they grow. */
  private static final int MEMORY_SHARE = 6;

  public final Pattern pattern;

  /** The table of {@link SparseRoutines#places}, if there is an elimination. */
  public final int[] places;

  /** Null where sweeps over the whole model, one for each colour, cost less. */
  public final @Nullable Elimination elimination;

  private @Nullable Colouring colouring;
  private final boolean isHessian;

  /**
   * Refuses tables that cannot fit, and returns an array for the records.
   *
   * @throws IllegalArgumentException with the size and the mend
   */
  public static long[] newRecords(SparseRoutines code, Sizes sizes, Caps caps) {
    long records = sizes.of(code.sites.records);
    long runs = sizes.of(code.sites.places) + sizes.of(code.sites.cells);
    String excess =
        Math.max(Math.max(records, 2 * runs), 2 * vertexCount(code, sizes))
                > Structure.MOST_ENTRIES / 2
            ? "more entries than an array can hold"
            : Structure.memoryExcess(Long.BYTES * records + RUN_BYTES * runs, caps);
    if (excess != null) {
      throw refusal(code, sizes, excess);
    }
    return new long[(int) records];
  }

  public static IllegalArgumentException refusal(SparseRoutines code, Sizes sizes, String excess) {
    long runs = sizes.of(code.sites.places) + sizes.of(code.sites.cells);
    return new IllegalArgumentException(
        ("the model has " + runs + " local derivatives, and finding their pattern takes ")
            + (excess + "; products with a vector need no pattern"));
  }

  private static long vertexCount(SparseRoutines code, Sizes sizes) {
    long count = 0;
    for (Space space : code.sites.vertices) {
      count += sizeOf(space, sizes);
    }
    return count;
  }

  private static long sizeOf(Space space, Sizes sizes) {
    double size = 1;
    for (int dimension : space.dimensions) {
      size *= (double) sizes.of(dimension);
    }
    return (long) Math.min(size, 0x1p40);
  }

  /**
   * Makes the plan, from the records that {@link SparseRoutines#recording} has filled.
   *
   * @param eliminates whether an elimination may be used at all
   */
  public SparsePlan(
      SparseRoutines code,
      Sizes sizes,
      long[] records,
      Binding binding,
      EntryLimit limit,
      boolean eliminates) {
    isHessian = code.isHessian;
    int variables = binding.variableCount();
    Map<Space, Integer> firsts = new HashMap<>();
    int next = variables;
    for (Space space : code.sites.vertices) {
      firsts.put(space, next);
      next += (int) sizeOf(space, sizes);
    }
    firsts.put(code.slots.outputs, next);
    List<Occurrences> sites = new ArrayList<>();
    for (Site site : code.sites.all) {
      sites.add(new Occurrences(site, sizes, records, firsts));
    }
    int rows = isHessian ? variables : binding.outputCount();
    Dependences graph = new Dependences(sites, variables, next - variables, rows, isHessian);
    pattern = PatternBuilder.build(sites, graph, limit);
    int cells = (int) sizes.of(code.sites.cells);
    long sweep = cells + sizes.of(code.sites.places) + variables + binding.shape().steps();
    elimination = eliminates ? eliminate(graph, cells, sweep, limit.memory()) : null;
    places = new int[elimination == null ? 0 : (int) sizes.of(code.sites.places)];
    if (elimination != null) {
      fillPlaces(sites, graph);
      for (Sites.Starts starts : code.sites.starts.values()) {
        int from = (int) sizes.of(starts.recordBase());
        int to = (int) sizes.of(starts.placeBase());
        for (int i = (int) sizes.of(starts.count()) - 1; i >= 0; i--) {
          places[to + i] = (int) records[from + i];
        }
      }
    }
  }

  /** The plan of a pattern whose entries come from a sweep for each colour. */
  public SparsePlan(Pattern pattern, EntryLimit limit) {
    this.pattern = pattern;
    isHessian = limit.isHessian();
    places = new int[0];
    elimination = null;
  }

  /** Takes what one sweep over the model costs, in products. */
  private @Nullable Elimination eliminate(Dependences graph, int cells, long sweep, long memory) {
    long bytes = Math.min(memory, Heap.bytes()) / MEMORY_SHARE;
    long cheap = CHEAP_PRODUCTS * (sweep + pattern.size());
    Elimination found = new EliminationPlanner(graph, pattern, cells, cheap, bytes).plan();
    if (found != null) {
      return found;
    }
    long coloured = colouring().count() * sweep;
    return coloured <= cheap
        ? null
        : new EliminationPlanner(graph, pattern, cells, coloured, bytes).plan();
  }

  private void fillPlaces(List<Occurrences> sites, Dependences graph) {
    for (Occurrences site : sites) {
      for (int run = 0; site.role == Site.Role.ENTRIES && run < site.count; run++) {
        if (site.isPresent(run)) {
          places[site.index(run)] =
              pattern.entry(
                  PatternBuilder.row(site, run, graph), PatternBuilder.column(site, run, graph));
        }
      }
    }
  }

  public synchronized Colouring colouring() {
    if (colouring == null) {
      colouring = new Colouring(pattern, isHessian);
    }
    return colouring;
  }
}
