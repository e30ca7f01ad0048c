package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.JavaWholes;
import io.github.dualjit.routine.Range;
import java.util.OptionalInt;

/**
 * Finds the test that counts a loop's steps, and then has those steps take it for granted. The step
 * that fails it is read by itself, after the loop.
 */
final class LoopTest implements Region.Test {
  /** Ends a pass that has served to look for the test. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1;

    Found() {
      super(null, null, false, false);
    }
  }

  /** Whether it is still being looked for. */
  boolean isSought = true;

  /** The node for how many steps pass it, or none if there is no such test. */
  int count = NONE;

  private final Reading reading;
  private int position = NONE;
  private long stride;
  private int limit;

  /** Without a count, the guard that the first test lets a step go on. */
  private int firstStays;

  LoopTest(Reading reading) {
    this.reading = reading;
  }

  void reset() {
    isSought = true;
    count = NONE;
    position = NONE;
  }

  void begin(Body body) {
    position = count == NONE ? NONE : position;
    if (count == NONE) {
      reading.bounds.assume(body.index, 0, Range.FARTHEST - 1);
    } else {
      reading.bounds.assumeIndex(body.index, stride, limit);
    }
  }

  @Override
  public int stays(int at, int guard) {
    if (isSought && guard != Guards.ALWAYS) {
      isSought = false;
      OptionalInt literal = reading.guards.literal(guard);
      if (literal.isPresent()) {
        measure(at, literal.getAsInt());
      }
      throw new Found();
    }
    if (count == NONE && position == NONE && guard != Guards.ALWAYS) {
      position = at;
      firstStays = guard;
    }
    return count != NONE && at == position && guard != Guards.NEVER ? Guards.ALWAYS : guard;
  }

  private void measure(int at, int literal) {
    Body body = reading.emitter.body;
    int margin = reading.ints.margin(literal);
    margin = margin == NONE && literal < 0 ? marginOfInequality(~literal, body.index) : margin;
    if (margin == NONE) {
      return;
    }
    Affine form = Affine.of(reading.graph, margin);
    int rest = form.without(body.index, 1, reading.wholes);
    if (form.coefficient(body.index) < 0
        && reading.origins.home(rest).depth < body.depth
        && reading.bounds.least(rest) < Range.FARTHEST / 2) {
      count(at, -form.coefficient(body.index), rest);
    }
  }

  /** {@code i != n} is {@code i < n} if i starts below n and cannot step over it. */
  private int marginOfInequality(int atom, int index) {
    Graph graph = reading.graph;
    if (graph.instruction(atom) != Instruction.WHOLE_EQUAL) {
      return NONE;
    }
    for (int k = 0; k < 2; k++) {
      int gap = reading.ints.subtract(graph.operand(atom, k), graph.operand(atom, 1 - k));
      Affine form = Affine.of(graph, gap);
      if (form.coefficient(index) == -1
          && reading.bounds.least(form.without(index, 1, reading.wholes)) >= 0) {
        return reading.ints.add(gap, reading.wholes.of(-1));
      }
    }
    return NONE;
  }

  private void count(int at, long step, int greatest) {
    position = at;
    stride = step;
    limit = greatest;
    int beyond = reading.ints.add(greatest, reading.wholes.of(step));
    count =
        step == 1
            ? beyond
            : reading.wholes.call(JavaWholes.DIVIDE, beyond, reading.wholes.of(step));
  }

  /** Whether the first test is the only way out, given the guard of all that leave. */
  boolean isOnlyExit(int leaving, Body body) {
    return position != NONE
        && reading.guards.and(body.guard, reading.guards.not(firstStays)) == leaving;
  }

  /** Says how many steps pass the first test, which has been found by running them. */
  void setCount(long steps) {
    count(position, 1, reading.wholes.of(steps - 1));
  }

  /** For the step after those counted. */
  Region.Test failing() {
    return (at, guard) -> at == position && guard != Guards.ALWAYS ? Guards.NEVER : guard;
  }
}
