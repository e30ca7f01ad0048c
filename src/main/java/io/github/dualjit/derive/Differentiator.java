package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Heap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Composes the two transforms. First derivatives come from either; second derivatives are a forward
 * sweep over them.
 */
public final class Differentiator {
  /** Up to this size, both strategies are built and their operations counted. */
  private static final int ALWAYS_COMPARED = 5000;

  /** A larger graph is spared the second strategy if the first cost this many times its size. */
  private static final int CHEAP_ENOUGH = 24;

  /** An ordinary Hessian costs less than this for each node of the model, and each entry. */
  private static final int ORDINARY_HESSIAN = 128;

  /** A Hessian that costs less than this is not worth a race. */
  private static final int TRIFLING_HESSIAN = 200_000;

  /** About what a node takes while a graph grows, with its share of the table of partials. */
  private static final int NODE_BYTES = 80;

  /** The least that an entry takes, in the arrays that all exist while a matrix is laid out. */
  private static final int ENTRY_BYTES = 28;

  private static final long ANY_WORK = Long.MAX_VALUE / 2;

  private final Builder builder;
  private final Graph graph;
  private final int[] roots;
  private final int[] variables;
  private final int variableCount;
  private final Dependence dependence;
  private final Seeds firstSeeds;
  private final @Nullable Seeds secondSeeds;

  // The size at which an attempt ends, so that it leaves the heap to the other strategy.
  private int room;

  // The strategies that have outgrown that room.
  private final List<Strategy> cramped = new ArrayList<>();

  /** Prepares to differentiate {@code roots}, twice if there are second seeds and one root. */
  public Differentiator(
      Builder builder, int[] roots, int[] variables, Seeds first, @Nullable Seeds second) {
    this.builder = builder;
    this.roots = roots;
    this.variables = variables;
    graph = builder.graph();
    room = (int) Math.min(graph.budget().nodeLimit(), Heap.bytes() / NODE_BYTES);
    variableCount = variables.length;
    dependence = new Dependence(graph, variables);
    firstSeeds = first;
    secondSeeds = second;
  }

  /** Forward duals with every domain check, or null if they cost more than the allowance. */
  public @Nullable Derivatives definition(boolean masked, long allowance) {
    return attempt(Strategy.FORWARD, masked, new BitSet(), allowance, Integer.MAX_VALUE);
  }

  /**
   * Derivatives without masks.
   *
   * @param checked whether the caller will fall back on {@link #definition} where a result or a
   *     root is not finite
   */
  public Derivatives unmasked(Strategy strategy, boolean checked) {
    refuseTooManyEntries();
    BitSet watched = checked && hasDomainChecks() ? passingNaNToRoots() : new BitSet();
    if (!firstSeeds.isUnit() || strategy != Strategy.AUTO) {
      return build(firstSeeds.isUnit() ? strategy : Strategy.FORWARD, false, watched);
    }
    int size = graph.size();
    Derivatives found = eitherStrategy(watched);
    if (size > ALWAYS_COMPARED && found.work() < (long) CHEAP_ENOUGH * size) {
      return found;
    }
    int withoutRival = graph.size();
    Derivatives rival = attempt(opposite(found.strategy()), watched, 3 * found.work() + 500);
    if (rival == null) {
      return found;
    }
    Derivatives forward = found.strategy() == Strategy.FORWARD ? found : rival;
    Derivatives reverse = found.strategy() == Strategy.FORWARD ? rival : found;
    Derivatives best =
        reverse.guards().length == 0 && operations(reverse) < operations(forward)
            ? reverse
            : forward;
    if (best.strategy() == found.strategy()) {
      truncate(withoutRival);
    }
    return best;
  }

  private boolean isHessian() {
    return secondSeeds != null && secondSeeds.isUnit();
  }

  private void refuseTooManyEntries() {
    EntryLimit limit =
        new EntryLimit(isHessian(), graph.budget().nodeLimit(), Long.MAX_VALUE, ENTRY_BYTES);
    long rows = isHessian() ? variableCount : roots.length;
    if (firstSeeds.isUnit() && rows > 1 && rows * variableCount > limit.most()) {
      limit.require(new EntryCount(graph, roots, variables, isHessian()).toPass(limit.most()));
    }
  }

  /** Races the strategies under a growing allowance, since either can be quadratic. */
  private Derivatives eitherStrategy(BitSet watched) {
    Strategy likely = roots.length < variableCount ? Strategy.REVERSE : Strategy.FORWARD;
    if (roots.length == 1 && !isHessian()) {
      return inTurn(likely, watched);
    }
    long allowance =
        isHessian()
            ? (long) ORDINARY_HESSIAN * graph.size() + TRIFLING_HESSIAN
            : (long) CHEAP_ENOUGH * graph.size();
    for (int round = 0; ; round++) {
      Derivatives found = attempt(likely, watched, cramped.isEmpty() ? allowance + 1000 : ANY_WORK);
      if (found == null && round == 0 && isHessian() && cramped.isEmpty()) {
        // A full Hessian is costly either way, and short rounds would be wasted on it.
        long entries = new EntryCount(graph, roots, variables, true).upTo(room);
        if (ORDINARY_HESSIAN * entries > 4 * allowance) {
          allowance = ORDINARY_HESSIAN * entries;
          continue;
        }
      }
      if (found == null) {
        found = attempt(opposite(likely), watched, cramped.isEmpty() ? allowance + 1000 : ANY_WORK);
      }
      if (found != null) {
        return found;
      }
      if (cramped.size() == 2) {
        if (room == graph.budget().nodeLimit()) {
          throw new Budget.TooLarge(room);
        }
        // The heap's room is an estimate, which must not refuse anything.
        room = graph.budget().nodeLimit();
        cramped.clear();
      }
      allowance = 4 * (allowance + 1);
    }
  }

  /** With no bound but the limit. */
  private Derivatives inTurn(Strategy first, BitSet watched) {
    int size = graph.size();
    try {
      return build(first, false, watched);
    } catch (Budget.TooLarge e) {
      truncate(size);
      return build(opposite(first), false, watched);
    }
  }

  private static Strategy opposite(Strategy strategy) {
    return strategy == Strategy.FORWARD ? Strategy.REVERSE : Strategy.FORWARD;
  }

  private long operations(Derivatives derivatives) {
    return new Walk(graph)
        .from(roots)
        .from(derivatives.first().nodes())
        .from(derivatives.second().nodes())
        .operations();
  }

  private @Nullable Derivatives attempt(Strategy strategy, BitSet watched, long allowance) {
    return cramped.contains(strategy) ? null : attempt(strategy, false, watched, allowance, room);
  }

  /** One that fails leaves nothing in the graph. */
  private @Nullable Derivatives attempt(
      Strategy strategy, boolean masked, BitSet watched, long allowance, int mostNodes) {
    int size = graph.size();
    graph.budget().allow(allowance, mostNodes);
    try {
      return build(strategy, masked, watched);
    } catch (Budget.Spent e) {
      if (e.isCramped) {
        cramped.add(strategy);
      }
      truncate(size);
      return null;
    } finally {
      graph.budget().allowAll();
    }
  }

  private void truncate(int size) {
    graph.truncate(size);
    dependence.truncate(size);
  }

  private Derivatives build(Strategy strategy, boolean masked, BitSet watched) {
    long before = graph.budget().work();
    ChainRule chain = new ChainRule(builder, masked, watched);
    IntList guards = new IntList();
    boolean twice = secondSeeds != null;
    Matrix first =
        strategy == Strategy.REVERSE
            ? new Reverse(chain, dependence, twice, guards).differentiate(roots)
            : new Forward(chain, dependence, twice, null).differentiate(roots, firstSeeds, false);
    Matrix second = secondSeeds == null ? new Matrix() : again(chain, first, secondSeeds);
    return new Derivatives(
        first,
        second,
        guards.toArray(),
        strategy == Strategy.FORWARD && !twice ? chain.factors() : new int[0],
        strategy,
        chain.masks(),
        chain.reliesOnValue(),
        graph.budget().work() - before);
  }

  private Matrix again(ChainRule chain, Matrix first, Seeds seeds) {
    Resolution resolution = new Resolution(chain, first.nodes());
    int[] terms = IntList.filled(firstSeeds.width(variableCount), NONE);
    for (int entry = 0; entry < first.size(); entry++) {
      terms[first.column(entry)] = first.node(entry);
      first.setNode(entry, resolution.of(first.node(entry)));
    }
    return new Forward(chain, dependence, false, resolution)
        .differentiate(terms, seeds, seeds.isUnit());
  }

  private boolean hasDomainChecks() {
    boolean any = false;
    for (Op op : graph.operations()) {
      any |= op.needsDomainCheck();
    }
    return any;
  }

  /** The nodes at which a NaN is sure to make a root NaN. */
  private BitSet passingNaNToRoots() {
    BitSet passing = new BitSet();
    for (int root : roots) {
      passing.set(root);
    }
    for (int node = passing.length() - 1; node >= 0; node = passing.previousSetBit(node - 1)) {
      for (int k = 0; k < graph.arity(node); k++) {
        if (graph.op(node).passesNaN(k)) {
          passing.set(graph.operand(node, k));
        }
      }
    }
    return passing;
  }
}
