package io.github.dualjit.tree;

import static io.github.dualjit.tree.FreeIndices.union;

import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Takes the shared subtrees of some trees out as definitions, so that their text grows only with
 * the number of distinct nodes. What uses a range's index cannot leave the term, and an entry
 * cannot leave a branch that whole numbers may leave out. Such a term or branch becomes a function,
 * with definitions of its own.
 */
final class SharedSubtrees {
  /** A shared subtree of this size, such as {@code x^2}, reads better than a name for it. */
  private static final int LARGEST_REPEATED = 4;

  /** Deeper subtrees of a plain tree become definitions too. */
  private static final int DEEPEST = 40;

  /** Past either, an entry leaves its branch after all, lest the text grow exponentially. */
  private static final int MOST_LEVELS = Script.DEEPEST / 2;

  private static final long MOST_REVISITED = 2_000_000;

  private final FreshNames names;
  private final Set<String> wholeNames;
  private final boolean isPlain;
  private long revisited;

  /**
   * Prepares for the trees of one text.
   *
   * @param wholeNames those that may stand for whole numbers
   * @param isPlain whether the text has no structure
   */
  SharedSubtrees(FreshNames names, Set<String> wholeNames, boolean isPlain) {
    this.names = names;
    this.wholeNames = wholeNames;
    this.isPlain = isPlain;
  }

  /** Adds the statements that must come first, and returns what is left of each root. */
  List<Node> apply(Flat flat, int roots, List<Statement> before) {
    return new Pass(flat, roots, before, 0).run();
  }

  /** The work on one statement or one new function. */
  private final class Pass {
    private final Flat flat;
    private final int roots;
    private final List<Statement> before;
    private final int level;

    private final FreeIndices indices;

    // For each node: whether it uses a real input, must stay where it is, and should not stay.
    private final boolean[] isReal;
    private final boolean[] isPinned;
    private final boolean[] isRepeated;

    Pass(Flat flat, int roots, List<Statement> before, int level) {
      this.flat = flat;
      this.roots = roots;
      this.before = before;
      this.level = level;
      indices = new FreeIndices(isPlain ? Flat.of(List.of()) : flat);
      isRepeated = new boolean[flat.size()];
      isReal = new boolean[flat.size()];
      isPinned = new boolean[flat.size()];
    }

    List<Node> run() {
      if (!isPlain) {
        pin(findEntries());
      }
      int[] uses = uses();
      int[] depths = new int[flat.size()];
      boolean[] holdsShared = new boolean[flat.size()];
      Node[] rebuilt = new Node[flat.size()];
      for (int id = 0; id < rebuilt.length; id++) {
        Interrupts.poll(id);
        Node node = flat.node(id);
        Node[] operands = new Node[node.arity()];
        for (int i = 0; i < operands.length; i++) {
          int operand = flat.operand(id, i);
          boolean wraps = holdsShared[operand] && !isPinned[id] && isEnclosed(id, i);
          operands[i] = wraps ? asCall(rebuilt[operand], indices.of(operand)) : rebuilt[operand];
          holdsShared[id] |= holdsShared[operand] && !wraps;
          depths[id] = Math.max(depths[id], depths[operand] + 1);
        }
        rebuilt[id] = node.withOperands(operands);
        boolean isShared = isRepeated[id] || (uses[id] > 1 && node.treeSize() > LARGEST_REPEATED);
        if (isPinned[id]) {
          holdsShared[id] |= isShared;
        } else if (isShared || (isPlain && depths[id] >= DEEPEST)) {
          Node name = Node.input(names.numbered("_t"));
          before.add(new Statement.Define(Place.NOWHERE, List.of(name), rebuilt[id]));
          rebuilt[id] = name;
          depths[id] = 0;
        }
      }
      List<Node> left = new ArrayList<>();
      for (int i = 0; i < roots; i++) {
        left.add(rebuilt[flat.root(i)]);
      }
      return left;
    }

    private int[] uses() {
      int[] uses = new int[flat.size()];
      for (int i = 0; i < roots; i++) {
        uses[flat.root(i)]++;
      }
      for (int id = 0; id < uses.length; id++) {
        for (int i = 0; i < flat.node(id).arity(); i++) {
          uses[flat.operand(id, i)]++;
        }
      }
      return uses;
    }

    /** Also finds what is real, and returns what may have a bad subscript. */
    private boolean[] findEntries() {
      boolean[] hasEntry = new boolean[flat.size()];
      for (int id = 0; id < flat.size(); id++) {
        Node node = flat.node(id);
        if ((node.isInput() || node.isNamed()) && !node.binds()) {
          hasEntry[id] = !node.isName() || node.name().endsWith("]");
          isReal[id] = !wholeNames.contains(Names.stem(node.name()));
        }
        for (int i = 0; i < node.arity(); i++) {
          hasEntry[id] |= hasEntry[flat.operand(id, i)];
          isReal[id] |= isReal[flat.operand(id, i)];
        }
      }
      return hasEntry;
    }

    private void pin(boolean[] hasEntry) {
      List<Set<String>> open = new ArrayList<>();
      for (int id = 0; id < flat.size(); id++) {
        open.add(Set.of());
      }
      boolean[] alwaysRuns = new boolean[flat.size()];
      for (int i = 0; i < roots; i++) {
        alwaysRuns[flat.root(i)] = true;
      }
      boolean keepsBranches = level < MOST_LEVELS && revisited < MOST_REVISITED;
      for (int id = flat.size() - 1; id >= 0; id--) {
        Node node = flat.node(id);
        isPinned[id] = keepsBranches && hasEntry[id] && !alwaysRuns[id];
        // As in the derivative of a logsumexp, whose every term uses the total.
        isRepeated[id] =
            node.binds()
                && open.get(id).contains(node.name())
                && !indices.of(id).contains(node.name());
        for (String index : indices.of(id)) {
          isPinned[id] |= open.get(id).contains(index);
        }
        for (int i = 0; i < node.arity(); i++) {
          int operand = flat.operand(id, i);
          boolean isTerm = node.bindsIn(i);
          Set<String> around = isTerm ? union(open.get(id), Set.of(node.name())) : open.get(id);
          open.set(operand, union(open.get(operand), around));
          alwaysRuns[operand] |= alwaysRuns[id] && (isTerm || !isEnclosed(id, i));
        }
      }
    }

    /**
     * Whether the operand is a range's term, a root's function, or a branch that whole numbers may
     * leave out.
     */
    private boolean isEnclosed(int id, int operand) {
      return flat.node(id).op().equals(Ops.WHERE)
          ? operand > 0 && !isReal[flat.operand(id, 0)]
          : flat.node(id).bindsIn(operand);
    }

    private Node asCall(Node value, Set<String> used) {
      Flat inner = Flat.of(List.of(value));
      revisited += inner.size();
      List<Statement> body = new ArrayList<>();
      Node result =
          level < Script.DEEPEST ? new Pass(inner, 1, body, level + 1).run().get(0) : value;
      if (body.isEmpty()) {
        return result;
      }
      body.add(new Statement.Output(Place.NOWHERE, result));
      return FreeIndices.call(names.numbered("_f"), used, body, before);
    }
  }
}
