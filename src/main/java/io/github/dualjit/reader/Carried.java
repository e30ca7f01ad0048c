package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A local or a cell that the steps of a loop change, with what is known about how they do. */
final class Carried {
  /** In place of a whole lane's step, says that it has none. */
  private static final long IRREGULAR = Long.MIN_VALUE;

  /** A shape that keeps on growing will never do. */
  private static final int MOST_SHAPES = 8;

  /** Null for a local. */
  final @Nullable Obj object;

  final int cell;

  Shape shape;

  /** In the latest pass: what its lanes begin with, hold in a step, and hand on. */
  @Nullable Flattening start;

  @Nullable Flattening next;
  Val[] currents = {};
  final List<Obj> made = new ArrayList<>();

  private final Reading reading;
  private long[] steps = {};
  private int[] witnesses = {};
  private int shapes;

  Carried(Reading reading, @Nullable Obj object, int cell, Val before, Val after, long fresh) {
    this.reading = reading;
    this.object = object;
    this.cell = cell;
    shape = reading.shapes.join(reading.shapes.of(before, fresh), reading.shapes.of(after, fresh));
    reset();
    if (shape instanceof Shape.Scalar scalar) {
      witnesses = new int[] {reading.choices.node(after)};
      steps[0] = Val.isReal(scalar.type()) ? IRREGULAR : stepBetween(before, after);
    }
  }

  private void reset() {
    List<Shape.Lane> lanes = shape.lanes();
    steps = new long[lanes.size()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = lanes.get(i).isWhole() ? 0 : IRREGULAR;
    }
    witnesses = IntList.filled(steps.length, NONE);
  }

  private long stepBetween(Val before, Val after) {
    int gap = reading.ints.subtract(reading.choices.node(after), reading.choices.node(before));
    return reading.graph.isWholeConstant(gap) ? reading.graph.whole(gap) : IRREGULAR;
  }

  /** False once it has been moved to memory. */
  boolean isPresent() {
    return object == null
        || !(object.cell(cell) instanceof Val.Housed
            || (object instanceof ArrayObj array && !array.isListed()));
  }

  /** Whether a lane changes by the same amount in each step, and needs no carry. */
  boolean isInduction(int lane) {
    return steps[lane] != IRREGULAR;
  }

  boolean isConstant(int lane) {
    return steps[lane] == 0;
  }

  Flattening start() {
    return Objects.requireNonNull(start);
  }

  Flattening next() {
    return Objects.requireNonNull(next);
  }

  /** An induction's value after some steps. */
  Val after(int lane, int count) {
    Val first = start().numbers[lane];
    return steps[lane] == 0
        ? first
        : reading.choices.valueOf(
            reading.ints.add(
                reading.choices.node(first),
                reading.wholes.multiply(count, reading.wholes.of(steps[lane]))));
  }

  /** What it holds at the start of any step. Takes the memory of each lane that is an array. */
  Val enter(Body body, List<Storage> buffers) {
    List<Shape.Lane> lanes = shape.lanes();
    currents = new Val[lanes.size()];
    for (int i = 0; i < currents.length; i++) {
      Shape.Lane lane = lanes.get(i);
      Shape.Buffer buffer = lane.buffer();
      if (buffer != null) {
        currents[i] = Buffers.over(reading, buffer, buffers.remove(0));
      } else if (isInduction(i)) {
        currents[i] = after(i, body.index);
      } else {
        int leaf = lane.isWhole() ? reading.values.newWhole() : reading.values.newReal();
        reading.origins.define(
            leaf, body, body.site, reading.choices.node(start().numbers[i]), witnesses[i]);
        if (lane.isWhole()) {
          reading.bounds.assume(leaf, lane.least(), lane.greatest());
        }
        currents[i] = new Val.Symbol(leaf);
      }
    }
    made.clear();
    return reading.shapes.build(shape, List.of(currents).iterator(), body.site, made);
  }

  /** Takes what a step hands on, and returns whether it had allowed for that. */
  boolean covers(Val value, long fresh) {
    Shape wider =
        reading.shapes.join(shape, reading.shapes.of(reading.choices.resolve(value), fresh));
    if (!Shapes.isSame(wider, shape)) {
      shape = ++shapes > MOST_SHAPES ? new Shape.Lost(null) : wider;
      reset();
      return false;
    }
    Flattening flat = new Flattening(reading, shape, value);
    next = flat;
    boolean covers = true;
    for (int i = 0; i < steps.length; i++) {
      if (Val.isNumber(flat.numbers[i])) {
        witnesses[i] = reading.choices.node(flat.numbers[i]);
        flat.numbers[i] = reading.choices.valueOf(witnesses[i]);
      }
      long step = isInduction(i) ? stepBetween(currents[i], flat.numbers[i]) : IRREGULAR;
      if (step != steps[i]) {
        steps[i] = steps[i] == 0 ? step : IRREGULAR;
        covers = false;
      }
    }
    return covers;
  }
}
