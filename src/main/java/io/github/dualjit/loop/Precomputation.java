package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Partial evaluation: costly numbers that depend only on the index of an outermost loop and on
 * bound data, such as {@code lgamma(y[i] + 1)}, are computed once for each binding and read from a
 * table.
 */
public final class Precomputation {
  /** The name of the bound array that the prelude fills. No text can spell it. */
  public static final String TABLE = "#precomputed";

  /** What is dearer than a load from memory, in the units of {@link #costOf}. */
  private static final int WORTH_A_TABLE = 4;

  private static final int NOT_FIXED = -1;

  /** The given routine, reading from the table. */
  public final Routine rest;

  /** Stores the table in the first port. Null if nothing is worth one. */
  public final @Nullable Routine prelude;

  private final Storage table = Storage.of(TABLE, Storage.Kind.DATA, NONE);
  private final Values values;
  private final Graph graph;
  private final Storage filled;
  private final Map<Integer, Integer> costs = new HashMap<>();
  private final BitSet costed = new BitSet();
  private final List<Command> preludeBody = new ArrayList<>();
  private int length;

  public Precomputation(Routine routine) {
    values = routine.values();
    graph = values.graph;
    length = values.wholes.of(0);
    filled = Storage.view(TABLE, Port.FIRST_OUTPUT.number(), length, NONE);
    for (int position = 0; position < values.sizes().size(); position++) {
      fix(values.sizeLeaf(position));
    }
    List<Command> body = new ArrayList<>();
    for (Command command : routine.body()) {
      // The table has no room for wide exponents.
      if (command instanceof Loop loop
          && !values.builder.arithmetic().isWide()
          && !loop.range().isDynamic()
          && areFixed(loop.range().from(), loop.range().to())) {
        body.add(tabulate(loop));
      } else {
        noteLoad(command, preludeBody);
        body.add(command);
      }
    }
    boolean isWanted = !values.wholes.is(length, 0);
    rest = isWanted ? routine.with(body) : routine;
    prelude = isWanted ? Pruning.of(new Routine(values, preludeBody, filled, List.of())) : null;
  }

  /** The table's length, as a node that depends on sizes alone. */
  public int length() {
    return length;
  }

  private void fix(int leaf) {
    costed.set(leaf);
    costs.put(leaf, 0);
  }

  private void noteLoad(Command command, List<Command> fixedLoads) {
    if (command instanceof Load load && areFixed(Commands.uses(load))) {
      Storage.Kind kind = load.from().storage().kind;
      if (kind == Storage.Kind.DATA || kind == Storage.Kind.INDEX) {
        fix(load.value());
        fixedLoads.add(load);
      }
    }
  }

  private boolean areFixed(int... roots) {
    for (int root : roots) {
      if (cost(root) == NOT_FIXED) {
        return false;
      }
    }
    return true;
  }

  /** What a node costs from its leaves, up to the point where it is worth a table. */
  private int cost(int root) {
    IntList order = Nodes.claim(graph, costed, root);
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      int cost = costOf(node);
      for (int k = 0; k < graph.arity(node) && cost != NOT_FIXED; k++) {
        int operand = costs.getOrDefault(graph.operand(node, k), NOT_FIXED);
        cost = operand == NOT_FIXED ? NOT_FIXED : Math.min(WORTH_A_TABLE, cost + operand);
      }
      costs.put(node, cost);
    }
    return costs.getOrDefault(root, NOT_FIXED);
  }

  private int costOf(int node) {
    return switch (graph.instruction(node)) {
      case INPUT -> NOT_FIXED;
      // A user's code runs in a call, where the user expects what it throws.
      case CALL, REWRITTEN -> graph.op(node).key() == null ? WORTH_A_TABLE : NOT_FIXED;
      case DIVIDE, SQRT, TO_REAL -> WORTH_A_TABLE / 2;
      default -> 0;
    };
  }

  private Loop tabulate(Loop loop) {
    Lookups lookups = new Lookups(loop);
    fix(loop.index());
    for (Command command : loop.body()) {
      noteLoad(command, lookups.filling);
    }
    Loop copy = lookups.loop(loop);
    preludeBody.add(Loop.of(loop.range(), lookups.filling));
    List<Command> body = new ArrayList<>(lookups.loads);
    body.addAll(copy.body());
    return copy.with(body);
  }

  /** Replaces the largest fixed expressions in a loop by loads. */
  private final class Lookups extends Rewriter {
    final List<Command> loads = new ArrayList<>();
    final List<Command> filling = new ArrayList<>();
    private final Range range;
    private final Variation varying;

    Lookups(Loop loop) {
      super(Precomputation.this.values, false);
      range = loop.range();
      varying = new Variation(graph, List.of(loop));
    }

    @Override
    protected int intercept(int node) {
      if (graph.isWhole(node)
          || graph.instruction(node).isCondition()
          || cost(node) < WORTH_A_TABLE
          || !varying.varies(node)) {
        return NONE;
      }
      int entry = values.wholes.add(length, values.wholes.subtract(range.index(), range.from()));
      length = values.wholes.add(length, values.newSize(new Size.LongestRun(range.index())));
      filling.add(new Store(Access.of(filled, entry), node));
      return values.load(Access.of(table, entry), loads);
    }
  }
}
