package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.op.Op;
import java.util.BitSet;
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

  private final Builder builder;
  private final Graph graph;
  private final int[] roots;
  private final int variableCount;
  private final Dependence dependence;
  private final Seeds firstSeeds;
  private final @Nullable Seeds secondSeeds;

  /** Prepares to differentiate {@code roots}, twice if there are second seeds and one root. */
  public Differentiator(
      Builder builder, int[] roots, int[] variables, Seeds first, @Nullable Seeds second) {
    this.builder = builder;
    this.roots = roots;
    graph = builder.graph();
    variableCount = variables.length;
    dependence = new Dependence(graph, variables);
    firstSeeds = first;
    secondSeeds = second;
  }

  /** Forward duals with every domain check, or null if they cost more than the allowance. */
  public @Nullable Derivatives definition(boolean masked, long allowance) {
    return attempt(Strategy.FORWARD, masked, new BitSet(), allowance);
  }

  /**
   * Derivatives without masks.
   *
   * @param checked whether the caller will fall back on {@link #definition} where a result or a
   *     root is not finite
   */
  public Derivatives unmasked(Strategy strategy, boolean checked) {
    BitSet watched = checked && hasDomainChecks() ? passingNaNToRoots() : new BitSet();
    if (!firstSeeds.isUnit() || strategy != Strategy.AUTO) {
      return build(firstSeeds.isUnit() ? strategy : Strategy.FORWARD, false, watched);
    }
    int size = graph.size();
    Derivatives found = eitherStrategy(watched);
    if (size > ALWAYS_COMPARED && found.work() < (long) CHEAP_ENOUGH * size) {
      return found;
    }
    Derivatives rival = attempt(opposite(found.strategy()), false, watched, 3 * found.work() + 500);
    if (rival == null) {
      return found;
    }
    Derivatives forward = found.strategy() == Strategy.FORWARD ? found : rival;
    Derivatives reverse = found.strategy() == Strategy.FORWARD ? rival : found;
    return reverse.guards().length == 0 && operations(reverse) < operations(forward)
        ? reverse
        : forward;
  }

  /** Races the strategies under a growing allowance, since either can be quadratic. */
  private Derivatives eitherStrategy(BitSet watched) {
    Strategy likely = roots.length < variableCount ? Strategy.REVERSE : Strategy.FORWARD;
    long most = roots.length == 1 ? 0 : 8L * graph.budget().nodeLimit();
    for (long allowance = (long) CHEAP_ENOUGH * graph.size(); allowance < most; allowance *= 4) {
      Derivatives found = attempt(likely, false, watched, allowance + 1000);
      if (found == null) {
        found = attempt(opposite(likely), false, watched, allowance + 1000);
      }
      if (found != null) {
        return found;
      }
      allowance++;
    }
    return build(likely, false, watched);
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

  private @Nullable Derivatives attempt(
      Strategy strategy, boolean masked, BitSet watched, long allowance) {
    graph.budget().allow(allowance);
    try {
      return build(strategy, masked, watched);
    } catch (Budget.Spent e) {
      return null;
    } finally {
      graph.budget().allowAll();
    }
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
