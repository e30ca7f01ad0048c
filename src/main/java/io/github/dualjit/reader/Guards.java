package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Ops;
import io.github.dualjit.reader.classes.Unreadable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * The conditions under which paths run, as binary decision diagrams over conditions of the graph.
 * Equal guards are then equal numbers, and paths that meet again get back the guard that they had.
 */
final class Guards {
  static final int NEVER = 0;
  static final int ALWAYS = 1;

  private static final int BITS = 21;

  private final Builder builder;
  private final IntList atoms = new IntList();
  private final Map<Integer, Integer> levelOfAtom = new HashMap<>();

  // The newest atom has the highest level and is tested first, so that adding it to a guard is
  // quick.
  private final IntList levels = new IntList();
  private final IntList lows = new IntList();
  private final IntList highs = new IntList();
  private final IntList nodes = new IntList();
  private final Map<Long, Integer> unique = new HashMap<>();
  private final Map<Long, Integer> choices = new HashMap<>();
  private final Map<Long, Integer> simplified = new HashMap<>();

  Guards(Builder builder) {
    this.builder = builder;
    for (int constant = NEVER; constant <= ALWAYS; constant++) {
      levels.add(NONE);
      lows.add(constant);
      highs.add(constant);
      nodes.add(builder.graph().constant(constant));
    }
  }

  // The odd multiplier spreads the bits, which a Long's hash would fold onto each other.
  private static long key(long a, long b, long c) {
    return ((a << (2 * BITS)) | (b << BITS) | c) * 0x9E3779B97F4A7C15L;
  }

  /** The guard that a condition of the graph holds. */
  int of(int condition) {
    if (builder.graph().isConstant(condition)) {
      return builder.graph().value(condition) != 0 ? ALWAYS : NEVER;
    }
    if (levelOfAtom.putIfAbsent(condition, atoms.size()) == null) {
      atoms.add(condition);
    }
    return make(Objects.requireNonNull(levelOfAtom.get(condition)), NEVER, ALWAYS);
  }

  boolean implies(int guard, int condition) {
    return levelOfAtom.containsKey(condition) && and(guard, not(of(condition))) == NEVER;
  }

  private int make(int level, int low, int high) {
    if (low == high) {
      return low;
    }
    Integer known = unique.putIfAbsent(key(level, low, high), levels.size());
    if (known != null) {
      return known;
    }
    if (levels.size() + choices.size() >= 1 << BITS) {
      choices.clear();
      throw new Unreadable(
          "the method has too many branches that depend on each other", "simplify its conditions");
    }
    levels.add(level);
    lows.add(low);
    highs.add(high);
    nodes.add(NONE);
    return levels.size() - 1;
  }

  private int side(int guard, int level, IntList sides) {
    return levels.get(guard) == level ? sides.get(guard) : guard;
  }

  private int choose(int condition, int then, int otherwise) {
    if (condition <= ALWAYS || then == otherwise) {
      return condition == NEVER ? otherwise : then;
    }
    if (then == ALWAYS && otherwise == NEVER) {
      return condition;
    }
    long key = key(condition, then, otherwise);
    Integer known = choices.get(key);
    if (known == null) {
      int top = Math.max(levels.get(condition), Math.max(levels.get(then), levels.get(otherwise)));
      int low =
          choose(side(condition, top, lows), side(then, top, lows), side(otherwise, top, lows));
      int high =
          choose(side(condition, top, highs), side(then, top, highs), side(otherwise, top, highs));
      known = make(top, low, high);
      choices.put(key, known);
    }
    return known;
  }

  int and(int a, int b) {
    return a == b ? a : choose(a, b, NEVER);
  }

  int or(int a, int b) {
    return choose(a, ALWAYS, b);
  }

  int not(int guard) {
    return choose(guard, NEVER, ALWAYS);
  }

  /** A simple guard that agrees with one wherever another holds: Coudert and Madre's restrict. */
  int given(int guard, int known) {
    if (known <= ALWAYS || guard <= ALWAYS || guard == known) {
      return guard == known && guard != NEVER ? ALWAYS : guard;
    }
    long key = key(0, guard, known);
    Integer result = simplified.get(key);
    if (result == null) {
      int top = Math.max(levels.get(guard), levels.get(known));
      int low = side(known, top, lows);
      int high = side(known, top, highs);
      if (levels.get(guard) < top) {
        result = given(guard, or(low, high));
      } else if (low == NEVER || high == NEVER) {
        result = low == NEVER ? given(highs.get(guard), high) : given(lows.get(guard), low);
      } else {
        result = make(top, given(lows.get(guard), low), given(highs.get(guard), high));
      }
      simplified.put(key, result);
    }
    return result;
  }

  /** Its condition in the graph. */
  int node(int guard) {
    if (nodes.get(guard) == NONE) {
      int atom = atoms.get(levels.get(guard));
      int not = builder.apply(Ops.NOT, atom);
      int low = node(lows.get(guard));
      int high = node(highs.get(guard));
      int node;
      if (lows.get(guard) == ALWAYS || highs.get(guard) == ALWAYS) {
        node =
            lows.get(guard) == ALWAYS
                ? builder.apply(Ops.OR, high, not)
                : builder.apply(Ops.OR, low, atom);
      } else {
        node =
            builder.apply(
                Ops.OR, builder.apply(Ops.AND, high, atom), builder.apply(Ops.AND, low, not));
      }
      nodes.set(guard, node);
    }
    return nodes.get(guard);
  }

  /** Some of the atoms that a guard implies, the newest first. A complement is one that fails. */
  IntList implied(int guard, int most) {
    IntList literals = new IntList();
    for (int at = guard, seen = 0; at > ALWAYS && seen < most; seen++) {
      int atom = atoms.get(levels.get(at));
      if (lows.get(at) == NEVER || highs.get(at) == NEVER) {
        literals.add(lows.get(at) == NEVER ? atom : ~atom);
      }
      at = or(lows.get(at), highs.get(at));
    }
    return literals;
  }

  /** The one atom that a guard is, or its complement if the guard is that it fails. */
  OptionalInt literal(int guard) {
    return guard > ALWAYS && lows.get(guard) <= ALWAYS && highs.get(guard) <= ALWAYS
        ? OptionalInt.of(
            lows.get(guard) == NEVER ? atoms.get(levels.get(guard)) : ~atoms.get(levels.get(guard)))
        : OptionalInt.empty();
  }

  /** How recent the newest atom is that it tests. */
  int level(int guard) {
    return levels.get(guard);
  }
}
