package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Moves second derivatives to the mirror in which they cost least. */
final class CurvatureMotion {
  private final Values values;
  private final Builder builder;
  private final Slots slots;

  private CurvatureMotion(Values values, Slots slots) {
    this.values = values;
    this.slots = slots;
    builder = values.builder;
  }

  static void apply(Values values, Slots slots, Body top) {
    CurvatureMotion motion = new CurvatureMotion(values, slots);
    motion.hoist(top);
    motion.push(top);
  }

  /** Has a mirrored loop add up the terms whose slots are the same at all its steps. */
  private void hoist(Body body) {
    for (Body child : body.children) {
      hoist(child);
    }
    Variation inside = body.inside;
    if (inside == null) {
      return;
    }
    for (Term term : takeMerged(body)) {
      if (inside.varies(term.guard())
          || inside.anyVaries(IntList.joined(term.row().subscripts, term.column().subscripts))) {
        body.curvatures.add(term);
      } else {
        Sum sum = new Sum(values.newReal(), builder.zero(), term.node(), false);
        body.mirrorSums.add(sum);
        int guard = slots.both(term.guard(), body.runs);
        Objects.requireNonNull(body.parent)
            .curvatures
            .add(new Term(term.row(), term.column(), guard, sum.result()));
      }
    }
  }

  /**
   * Edge pushing: a term of a variable and a sum goes to the mirror of that sum's loop, as terms of
   * the variable and the slots of each step. Whatever used the sum has been mirrored by then.
   */
  private void push(Body body) {
    for (Term term : takeMerged(body)) {
      // Vertices rank after variables, so a mixed term has its vertex as the row.
      Body loop = term.column().isVertex() ? null : body.loopOfSum.get(term.row().space);
      if (loop == null || !isKnownIn(loop, body, term)) {
        body.curvatures.add(term);
        continue;
      }
      for (Term slope : loop.slopes) {
        if (slope.row().space.equals(term.row().space)) {
          loop.curvatures.add(product(term, slope));
        }
      }
    }
    for (Body child : body.children) {
      push(child);
    }
  }

  /** Binding notes slots on the way forward, when a subscript that is read later is not there. */
  private boolean isKnownIn(Body loop, Body parent, Term term) {
    Walk walk = new Walk(values.graph).from(term.column().number);
    IntList nodes = (term.guard() == NONE ? walk : walk.from(term.guard())).order();
    for (int i = 0; i < nodes.size(); i++) {
      if (parent.childrenBefore.getOrDefault(nodes.get(i), 0) > loop.rank) {
        return false;
      }
    }
    return true;
  }

  private Term product(Term term, Term slope) {
    Slot a = term.column();
    Slot b = slope.column();
    int node = builder.apply(Ops.MULTIPLY, term.node(), slope.node());
    int guard = slots.both(term.guard(), slope.guard());
    if (a.equals(b)) {
      return new Term(a, b, guard, builder.apply(Ops.ADD, node, node));
    }
    return a.compareTo(b) > 0 ? new Term(a, b, guard, node) : new Term(b, a, guard, node);
  }

  /** Removes a body's terms, and adds up those that differ only in their values. */
  private Collection<Term> takeMerged(Body body) {
    Map<List<Object>, Term> merged = new LinkedHashMap<>();
    for (Term term : body.curvatures) {
      List<Object> key = List.of(term.row(), term.column(), term.guard());
      Term other = merged.get(key);
      int node = other == null ? term.node() : builder.apply(Ops.ADD, other.node(), term.node());
      merged.put(key, new Term(term.row(), term.column(), term.guard(), node));
    }
    body.curvatures.clear();
    return merged.values();
  }
}
