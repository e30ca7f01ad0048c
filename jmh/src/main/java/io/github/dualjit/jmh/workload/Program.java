package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import java.util.List;

/** A workload that is one model compiled to one kernel. */
public interface Program extends Workload {
  /** Builds the model as a user would, from text or in Java, and returns its kernel. */
  Object compile(Jit jit);

  @Override
  default List<Contestant> contestants() {
    return List.of(
        Contestant.MASKED,
        Contestant.UNMASKED,
        Contestant.INTERPRETER,
        Contestant.WALKER,
        Contestant.HIPPARCHUS,
        Contestant.HAND);
  }
}
