package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.syntax.PlainScope.Meaning;
import io.github.dualjit.tree.Counter;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Leaves;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.WriteOut;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of plain text. When an outermost one ends it is counted against the limits, and then
 * written out if it is short and kept as a loop if it is long.
 */
final class PlainRanges implements Leaves {
  /** The most terms, inner and outer together, of a range that is written out. */
  private static final int MOST_TERMS = 2048;

  /** The same if it holds a max, a min or a logsumexp, which cost more when written out. */
  private static final int MOST_TERMS_OF_EXTREMES = 16;

  /** A range, with what it takes to count its terms and nodes. */
  private static final class Extent {
    final Node index;
    final @Nullable Extent hidden;
    final List<Extent> inner = new ArrayList<>();
    Node range;
    long stepsPerTerm;
    boolean hasHadTerms;
    int position;

    Extent(Node index, @Nullable Extent hidden) {
      this.index = index;
      this.hidden = hidden;
      range = index;
    }
  }

  /** The names {@code x[0]}, {@code x[1]} and so on, found without building their text again. */
  private static final class Family {
    @Nullable Meaning[] members = new Meaning[0];
    int lookUps;
  }

  private final PlainScope scope;
  private final Tally tally;
  private final boolean keepsRanges;
  private final WriteOut writeOut = WriteOut.ofPlainText(this);
  private final Map<String, @Nullable Extent> indices = new HashMap<>();
  private final ArrayDeque<Extent> open = new ArrayDeque<>();
  private final Map<String, Family> families = new HashMap<>();

  // Of the outermost range that is being read.
  private IdentityHashMap<Node, List<Operand>> operandsOf = new IdentityHashMap<>();
  private int emptyRanges;
  private boolean hasExtreme;

  @Nullable KeptRanges kept;

  PlainRanges(PlainScope scope, Tally tally, boolean keepsRanges) {
    this.scope = scope;
    this.tally = tally;
    this.keepsRanges = keepsRanges;
  }

  boolean isOpen() {
    return !open.isEmpty();
  }

  @Nullable Node index(String name) {
    Extent extent = indices.get(name);
    return extent == null ? null : extent.index;
  }

  /** Works out a subscript outside any range. */
  int subscript(Operand subscript) {
    return writeOut.subscript(subscript.node(), scope.source.place(subscript.start()));
  }

  Operand entry(String stem, List<Operand> subscripts, int start, int end) {
    // The text of a long name takes as much memory as several nodes.
    long steps = stem.length() / 32;
    for (Operand subscript : subscripts) {
      steps += subscript.cost();
    }
    return new Operand(named(ScriptOps.ENTRY, stem, subscripts, start), start, end, false, steps);
  }

  private Node named(Op op, String name, List<Operand> operands, int start) {
    Node node = Node.named(op, name, scope.source.place(start), Operands.nodes(operands));
    operandsOf.put(node, operands);
    return node;
  }

  void begin(String index) {
    // No text can spell this name, so no definition in the term can be taken for the index.
    Node reference = Node.named(ScriptOps.REFERENCE, "#".concat(index), Place.NOWHERE);
    Extent extent = new Extent(reference, indices.get(index));
    indices.put(index, extent);
    open.push(extent);
  }

  Operand end(Op op, String index, List<Operand> parts, int start, int end) {
    Extent extent = open.pop();
    indices.put(index, extent.hidden);
    extent.range = named(op, extent.index.name(), parts, start);
    extent.stepsPerTerm = parts.get(2).cost();
    emptyRanges++;
    hasExtreme |= !op.equals(ScriptOps.SUM) && !op.equals(ScriptOps.PROD);
    if (isOpen()) {
      open.getFirst().inner.add(extent);
      return new Operand(
          extent.range, start, end, false, 1 + parts.get(0).cost() + parts.get(1).cost());
    }
    Node node = finish(extent, start);
    operandsOf = new IdentityHashMap<>();
    emptyRanges = 0;
    hasExtreme = false;
    return new Operand(node, start, end);
  }

  private Node finish(Extent outermost, int start) {
    long terms = tally.terms();
    long nodes = tally.nodes();
    measure(outermost);
    int most = hasExtreme || tally.isSurvey ? MOST_TERMS_OF_EXTREMES : MOST_TERMS;
    if (!keepsRanges || tally.terms() - terms <= most) {
      tally.beforeWritingOut(tally.nodes() - nodes);
      return writeOut.expand(outermost.range);
    }
    if (kept == null) {
      kept = new KeptRanges();
    }
    kept.countRange(tally.nodes() - nodes, emptyRanges > 0);
    return keep(outermost.range, start);
  }

  /** Makes a statement of a kept range, or of a definition that uses one. */
  Node keep(Node value, int offset) {
    return Objects.requireNonNull(kept).define(value, scope.source.place(offset));
  }

  /** Counts the whole expansion first, so that too large a one is refused without any memory. */
  private void measure(Extent outermost) {
    ArrayDeque<Extent> running = new ArrayDeque<>();
    ArrayDeque<Counter> counters = new ArrayDeque<>();
    count(outermost, running, counters);
    for (long step = 0; !running.isEmpty(); step++) {
      Interrupts.poll(step);
      Extent extent = running.getFirst();
      if (extent.position < extent.inner.size()) {
        count(extent.inner.get(extent.position++), running, counters);
      } else {
        extent.position = 0;
        if (!counters.getFirst().advance()) {
          running.pop();
          counters.pop();
          writeOut.leave();
        }
      }
    }
  }

  private void count(Extent extent, ArrayDeque<Extent> running, ArrayDeque<Counter> counters) {
    Node range = extent.range;
    long first = writeOut.bound(range, 0);
    long last = writeOut.bound(range, 1);
    long length = Math.max(0, last - first + 1);
    tally.countTerms(length, range.place().offset());
    tally.countNodes(length * extent.stepsPerTerm, range.place().offset());
    if (length > 0 && !extent.hasHadTerms) {
      extent.hasHadTerms = true;
      emptyRanges--;
    }
    if (length > 0 && !extent.inner.isEmpty()) {
      running.push(extent);
      counters.push(writeOut.enter(range.name(), first, last));
    }
  }

  @Override
  public Place placeOf(Node owner, int operand) {
    return scope.source.place(Objects.requireNonNull(operandsOf.get(owner)).get(operand).start());
  }

  @Override
  public @Nullable Node entry(Node entry, int[] subscripts, boolean isLeftOut) {
    Family family = families.get(entry.name());
    if (family == null) {
      family = new Family();
      families.put(entry.name(), family);
    }
    int at = subscripts.length == 1 ? subscripts[0] : Integer.MAX_VALUE;
    Meaning meaning = at < family.members.length ? family.members[at] : null;
    if (meaning == null) {
      String name = Names.entry(entry.name(), subscripts);
      if (isLeftOut && !scope.admits(name)) {
        return null;
      }
      meaning = scope.findNumber(name, entry.place().offset());
      // The table grows with use, so that one huge subscript cannot fill the heap.
      if (at >= family.members.length && at < 2L * ++family.lookUps + 4) {
        family.members = Arrays.copyOf(family.members, 2 * at + 2);
      }
      if (at < family.members.length) {
        family.members[at] = meaning;
        family.lookUps++;
      }
    }
    return scope.use(meaning);
  }
}
