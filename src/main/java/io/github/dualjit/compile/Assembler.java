package io.github.dualjit.compile;

import io.github.dualjit.bytecode.MethodTooLong;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.schedule.Scheduler;
import io.github.dualjit.schedule.Targets;

/** Schedules results and hands the program to a back end, in smaller steps if one does not fit. */
final class Assembler {
  /** A kernel and the program that it runs. */
  record Assembled(KernelBase kernel, Program program) {}

  private static final int SMALLEST_STEP = 8;

  private final Backends backends;
  private final Budget budget;
  private final Scheduler scheduler;
  private int stepBytes;

  Assembler(Backends backends, Results results, Targets targets) {
    this.backends = backends;
    budget = results.graph.budget();
    scheduler =
        new Scheduler(results.graph, targets, backends.settings().isSingle(), results.fewestLanes);
    // The estimate leaves out the stores between steps, so only a lone step may come near the
    // limit.
    int limit = backends.emission().methodBytes();
    stepBytes = results.fewestLanes == Scheduler.NO_LOOPS ? limit - limit / 8 : limit / 2;
  }

  Assembled kernel(Signature signature, BoundInputs inputs, Definition definition) {
    boolean interprets = backends.interprets();
    while (true) {
      Program program = scheduler.program(stepBytes, backends.simd());
      Part interpreter = interprets ? backends.part(program.steps(), budget) : null;
      Plan plan =
          Plan.ofProgram(
              signature.arguments(),
              signature.layout(),
              program.scratch(),
              definition,
              interpreter);
      KernelBase base = Signature.base(signature.goal, plan, inputs);
      try {
        KernelBase kernel =
            interprets
                ? base
                : backends.writer(budget).kernel(base.getClass(), program, plan, inputs);
        return new Assembled(kernel, program);
      } catch (MethodTooLong e) {
        stepBytes /= 2;
        if (stepBytes < SMALLEST_STEP) {
          throw e;
        }
      }
    }
  }
}
