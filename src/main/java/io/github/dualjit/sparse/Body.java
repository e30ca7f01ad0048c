package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top level, a loop's body or an arm, with a number for each time that it runs in a call. */
final class Body {
  final @Nullable Body parent;
  final List<Body> children = new ArrayList<>();

  /** The node for the number of this run, and one for a limit that no number reaches. */
  final int position;

  final int length;

  /**
   * For a loop whose runs differ in length, the leaf for the position of its first step, which
   * binding finds; otherwise none.
   */
  final int start;

  /** The first derivatives of what it defines, and the second ones of its mirror. */
  final List<Term> slopes = new ArrayList<>();

  final List<Term> curvatures = new ArrayList<>();

  /** For the vertex of each sum that it holds, the body of that loop. */
  final Map<Space, Body> loopOfSum = new HashMap<>();

  /** For each leaf that its commands define, how many children have begun by then. */
  final Map<Integer, Integer> childrenBefore = new HashMap<>();

  /** Its place among the children of its parent. */
  final int rank;

  /** What its mirror adds up, because all steps have the same slots for it. */
  final List<Sum> mirrorSums = new ArrayList<>();

  /** For a loop, what changes from step to step, their count, and the condition that it has one. */
  @Nullable Variation inside;

  int steps = NONE;
  int runs = NONE;

  private final int loops;

  private Body(@Nullable Body parent, int position, int length, int start, int loops) {
    this.parent = parent;
    this.position = position;
    this.length = length;
    this.start = start;
    this.loops = loops;
    rank = parent == null ? 0 : parent.children.size();
    if (parent != null) {
      parent.children.add(this);
    }
  }

  static Body top(Wholes wholes) {
    return new Body(null, wholes.of(0), wholes.of(1), NONE, 0);
  }

  Body arm() {
    return new Body(this, position, length, NONE, loops);
  }

  /** The body of a loop in this one, whose count of steps may be the same at every run. */
  Body loop(Range range, boolean isUniform, Values values) {
    Wholes wholes = values.wholes;
    int step = wholes.subtract(range.index(), range.from());
    if (loops > 0 && !isUniform) {
      int first = values.newWhole();
      int steps = values.newSize(new Size.Steps(range.origin(), NONE));
      return new Body(this, wholes.add(first, step), steps, first, loops + 1);
    }
    int before = wholes.multiply(position, values.count(range));
    int steps = wholes.multiply(length, values.newSize(new Size.LongestRun(range.origin())));
    return new Body(this, wholes.add(before, step), steps, NONE, loops + 1);
  }

  boolean isWithin(Body other) {
    return equals(other) || (parent != null && parent.isWithin(other));
  }
}
