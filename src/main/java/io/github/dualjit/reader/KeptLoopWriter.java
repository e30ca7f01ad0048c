package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the command of a kept loop. A carry that is only added to becomes a sum. */
final class KeptLoopWriter {
  /** A number that comes out of the loop. */
  private static final class Result {
    final Shape.Lane lane;
    final int initial;
    final int current;
    final int next;
    Val value = Val.Mark.VOID;

    Result(Shape.Lane lane, int initial, int current, int next) {
      this.lane = lane;
      this.initial = initial;
      this.current = current;
      this.next = next;
    }
  }

  private final Reading reading;
  private final Values values;
  private final Body body;
  private final Range range;
  private final List<Result> results = new ArrayList<>();

  KeptLoopWriter(Reading reading, Body body, int count, int stop) {
    this.reading = reading;
    this.body = body;
    values = reading.values;
    Range all = Range.of(body.index, values.wholes.of(0), count, "", reading.place());
    range = stop == NONE ? all : all.until(stop);
  }

  boolean stops() {
    return range.stops();
  }

  /** How many steps it takes unless it stops. */
  int steps() {
    return reading.choices.node(
        reading.ints.extreme(true, reading.choices.valueOf(range.to()), Val.ZERO));
  }

  /** Gives the result, once the loop has been written. Without a leaf, no step reads it. */
  Supplier<Val> carry(Shape.Lane lane, Val initial, @Nullable Val current, Val next) {
    int first = reading.choices.node(initial, body.guard);
    int leaf = current == null ? values.newLike(first) : reading.choices.node(current);
    Result result = new Result(lane, first, leaf, reading.choices.node(next));
    results.add(result);
    return () -> result.value;
  }

  /** The loop so far, with carries alone. */
  Loop asItStands() {
    List<Carry> carries = new ArrayList<>();
    for (Result each : results) {
      carries.add(new Carry(values.newLike(each.initial), each.initial, each.current, each.next));
    }
    return new Loop(range, body.commands, List.of(), carries);
  }

  /** Adds it to the enclosing body, under its guard. */
  void write() {
    int when = reading.guards.given(body.guard, body.outer().guard);
    List<Sum> sums = new ArrayList<>();
    List<Carry> carries = new ArrayList<>();
    List<Merge> merges = new ArrayList<>();
    Accumulators accumulators = new Accumulators(values, asItStands());
    int nothing = values.graph.constant(-0.0);
    for (Result each : results) {
      int term =
          stops() || each.lane.isWhole() ? NONE : accumulators.termOf(each.current, each.next);
      int inner = values.newLike(each.initial);
      int outer = when == Guards.ALWAYS ? inner : values.newLike(inner);
      reading.origins.define(
          outer,
          body.outer(),
          body.site,
          each.initial,
          each.next,
          range.to(),
          range.stop(),
          reading.guards.node(when));
      if (each.lane.isWhole()) {
        reading.bounds.assume(outer, each.lane.least(), each.lane.greatest());
      }
      merges.add(new Merge(outer, inner, term == NONE ? each.initial : nothing));
      if (term == NONE) {
        carries.add(new Carry(inner, each.initial, each.current, each.next));
        each.value = reading.choices.valueOf(each.next == each.current ? each.initial : outer);
      } else {
        sums.add(new Sum(inner, nothing, term, true));
        each.value =
            reading.reals.apply(
                Ops.ADD, reading.choices.valueOf(each.initial), new Val.Symbol(outer));
      }
    }
    Loop loop = new Loop(range, body.commands, sums, carries);
    reading.emitter.add(
        when == Guards.ALWAYS
            ? loop
            : values.branch(reading.guards.node(when), List.of(loop), List.of(), merges));
  }
}
