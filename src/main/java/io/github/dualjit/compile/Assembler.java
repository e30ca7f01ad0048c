package io.github.dualjit.compile;

import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.KernelWriter;
import io.github.dualjit.bytecode.MethodTooLong;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.interpreter.Interpreter;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.Kernel;
import io.github.dualjit.runtime.Parameters;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.RowProgram;
import io.github.dualjit.schedule.Scheduler;
import io.github.dualjit.schedule.Targets;
import java.util.List;

/** Schedules results and hands the program to a back end, in smaller steps if one does not fit. */
final class Assembler {
  /** A kernel and the program that it runs. */
  record Assembled(Kernel kernel, Program program) {}

  private static final int SMALLEST_STEP = 8;

  private final boolean interprets;
  private final boolean single;
  private final Emission emission;
  private final Budget budget;
  private final Scheduler scheduler;
  private int stepBytes;

  Assembler(Settings settings, Emission emission, Results results, Targets targets) {
    this.emission = emission;
    interprets = settings.backend() == Backend.INTERPRETER;
    single = settings.isSingle();
    budget = results.graph.budget();
    scheduler = new Scheduler(results.graph, targets, single, results.fewestLanes);
    // The estimate leaves out the stores between steps, so only a lone step may come near the
    // limit.
    int limit = emission.methodBytes();
    stepBytes = results.fewestLanes == Scheduler.NO_LOOPS ? limit - limit / 8 : limit / 2;
  }

  Assembled kernel(Signature signature, Parameters parameters, Definition definition) {
    while (true) {
      Program program = scheduler.program(stepBytes);
      Part interpreter = interprets ? part(program.steps()) : null;
      Plan plan =
          new Plan(
              signature.arguments(),
              parameters,
              signature.layout(),
              program.scratch(),
              definition,
              interpreter);
      Kernel base = signature.base(plan);
      try {
        return new Assembled(
            interprets ? base : writer().kernel(base.getClass(), program, plan), program);
      } catch (MethodTooLong e) {
        shrink(e);
      }
    }
  }

  RowProgram rows(Definition definition, int sharedCount) {
    while (true) {
      Program program = scheduler.program(stepBytes);
      try {
        return new RowProgram(
            program, part(program.steps()), part(program.rowSteps()), definition, sharedCount);
      } catch (MethodTooLong e) {
        shrink(e);
      }
    }
  }

  private void shrink(MethodTooLong e) {
    stepBytes /= 2;
    if (stepBytes < SMALLEST_STEP) {
      throw e;
    }
  }

  private KernelWriter writer() {
    return new KernelWriter(emission, budget, single);
  }

  private Part part(List<Step> steps) {
    return interprets ? new Interpreter(steps, single) : writer().part(steps);
  }
}
