package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.TapeFull;
import java.util.ArrayList;
import java.util.List;

/** A routine's code with the arrays of one binding. Its result is the first of its scalars. */
public final class BoundRoutine implements Evaluator {
  private final Part[] sections;
  private final Frames frames;

  public BoundRoutine(List<Part> sections, Frames frames) {
    this.sections = sections.toArray(new Part[0]);
    this.frames = frames;
  }

  /** The same with a further section at its end. */
  public BoundRoutine then(Part last) {
    List<Part> all = new ArrayList<>(List.of(sections));
    all.add(last);
    return new BoundRoutine(all, frames);
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    return run(x, v, a, b, parameters, false);
  }

  /**
   * If it {@code returnsOutput}, the lone output that it would store in the first port is returned.
   */
  public double run(
      Object x, Object v, Object a, Object b, Object parameters, boolean returnsOutput) {
    Pool.Lease<Object[]> lease = frames.lease();
    try {
      Object[] arrays = lease.item();
      Object first = returnsOutput ? arrays[Program.SCALARS] : a;
      while (!completes(x, v, first, b, parameters, arrays)) {
        Reals.clear(a);
        Reals.clear(b);
      }
      if (Reals.get(arrays[Program.SCALARS], Program.CHECK) != 0) {
        throw frames.abandon(arrays);
      }
      return Reals.get(arrays[Program.SCALARS], Program.RESULT);
    } finally {
      lease.release();
    }
  }

  /** Returns false if a tape was too short, and has been lengthened. */
  private boolean completes(Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    try {
      for (Part section : sections) {
        section.steps(x, v, a, b, p, arrays);
      }
      return true;
    } catch (TapeFull full) {
      frames.lengthen(arrays, full);
      return false;
    }
  }
}
