package io.github.dualjit.compile;

import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.KernelWriter;
import io.github.dualjit.bytecode.MethodTooLong;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.interpreter.Interpreter;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.GradientBase;
import io.github.dualjit.runtime.HessianBase;
import io.github.dualjit.runtime.HessianProductBase;
import io.github.dualjit.runtime.JacobianBase;
import io.github.dualjit.runtime.Kernel;
import io.github.dualjit.runtime.LagrangianBase;
import io.github.dualjit.runtime.Parameters;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.ProductBase;
import io.github.dualjit.runtime.RowProgram;
import io.github.dualjit.runtime.ValueBase;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Scheduler;
import io.github.dualjit.schedule.Step;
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
              program.memory(),
              definition,
              interpreter);
      Kernel base = base(signature.goal, plan);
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

  private static Kernel base(Goal goal, Plan plan) {
    Object parameters = plan.parameters().initial();
    if (goal.first() == null) {
      return new ValueBase(plan, parameters);
    }
    if (goal.second() != null) {
      return goal.weighted()
          ? new LagrangianBase(plan, parameters)
          : goal.second().isUnit()
              ? new HessianBase(plan, parameters)
              : new HessianProductBase(plan, parameters);
    }
    if (!goal.listsValues()) {
      return new GradientBase(plan, parameters);
    }
    return goal.weighted() || !goal.first().isUnit()
        ? new ProductBase(plan, parameters)
        : new JacobianBase(plan, parameters);
  }
}
