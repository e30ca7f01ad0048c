package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.is;

import java.util.ArrayList;
import java.util.List;

/**
 * A subtree with its constants folded, and its derivative.
 *
 * @param presence the {@link Presence} of the partial
 * @param isFixed whether no real input decides the value, so that it is a constant when written out
 */
record Differential(Node value, Node partial, Node presence, boolean isFixed) {
  /** What the tangent of a function must know of an argument, and tells of a result. */
  enum Kind {
    FIXED,
    CONSTANT,
    GAPPED,
    VARYING;

    static Kind of(Differential dual) {
      return dual.hasGaps() ? GAPPED : dual.varies() ? VARYING : dual.isFixed() ? FIXED : CONSTANT;
    }

    static List<Kind> of(List<Differential> duals) {
      List<Kind> kinds = new ArrayList<>();
      for (Differential dual : duals) {
        kinds.add(of(dual));
      }
      return kinds;
    }

    boolean varies() {
      return this == GAPPED || this == VARYING;
    }
  }

  Differential {
    if (is(partial, 0) || is(presence, 0)) {
      partial = is(partial, 0) ? partial : ZERO;
      presence = ZERO;
    } else if (partial.isConstant() || presence.isConstant()) {
      presence = ONE;
    }
  }

  Differential(Node value, Node partial, Node presence) {
    this(value, partial, presence, false);
  }

  static Differential constant(Node value, boolean isFixed) {
    return new Differential(value, ZERO, ZERO, isFixed);
  }

  boolean varies() {
    return !is(partial, 0);
  }

  /** Whether it has a partial at some steps and none at others. */
  boolean hasGaps() {
    return !presence.isConstant();
  }
}
