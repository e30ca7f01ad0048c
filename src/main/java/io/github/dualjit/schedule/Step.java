package io.github.dualjit.schedule;

import io.github.dualjit.op.Op;
import java.util.List;

/** One step of a {@link Program}, small enough for one method. */
public sealed interface Step {
  /** The count that stands for the number of rows in a batch's current block. */
  int ROWS = -1;

  /** Lines that run once. */
  record Straight(List<Line> lines) implements Step {}

  /** Lines that run for each lane, which C2 vectorizes if every address is {@link Address#LANE}. */
  record Loop(int count, List<Line> lines) implements Step {}

  /** A whole-block function, from arrays to an array. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Block(int count, Op op, int[] arguments, int result) implements Step {}

  /** Table-driven work that needs no generated code. */
  record Move(Transfer transfer, int source, int target) implements Step {}
}
