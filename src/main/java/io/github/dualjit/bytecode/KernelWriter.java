package io.github.dualjit.bytecode;

import static io.github.dualjit.bytecode.StepEmitter.DESCRIPTOR;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Port;
import io.github.dualjit.runtime.Kernel;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.schedule.Line;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes a program as a hidden class, with a method for each step and more classes as they fill.
 */
public final class KernelWriter {
  /** The most bytecode that the dispatching method spends on a step. */
  private static final int BYTES_TO_DISPATCH = 48;

  /** With this many lines, of two constants at most, a class stays under 65,535 constants. */
  private static final int MOST_LINES = 24_000;

  /** With this many objects, and one more step's, the initializer stays a short method. */
  private static final int MOST_OBJECTS = 120;

  private final Emission emission;
  private final Budget budget;
  private final boolean single;

  public KernelWriter(Emission emission, Budget budget, boolean single) {
    this.emission = emission;
    this.budget = budget;
    this.single = single;
  }

  /** An instance of a new subclass of {@code base} that runs the program. */
  public Kernel kernel(Class<? extends Kernel> base, Program program, Plan plan) {
    ClassFile file = new ClassFile(emission, "Kernel", base, Plan.class, Object.class);
    file.addFactory("rebound", Kernel.class);
    if (program.isDirect()) {
      MethodVisitor code = file.method(ACC_PUBLIC, "run", "(" + StepEmitter.PORTS + ")D");
      List<Line> lines = ((Step.Straight) program.steps().get(0)).lines();
      new StepEmitter(file, new Numbers(code, single), lines, true).emitDirect();
    } else {
      addAllSteps(file, program.steps());
    }
    return (Kernel) file.instantiate(plan, plan.parameters().initial());
  }

  /** An instance of a new class that runs the steps. */
  public Part part(List<Step> steps) {
    ClassFile file = new ClassFile(emission, "Part", Part.class);
    addAllSteps(file, steps);
    return (Part) file.instantiate();
  }

  private void addAllSteps(ClassFile file, List<Step> steps) {
    Numbers dispatch = beginDispatch(file);
    List<Part> overflow = new ArrayList<>();
    for (int next = addSteps(file, dispatch, steps, 0); next < steps.size(); ) {
      ClassFile more = new ClassFile(emission, "Part", Part.class);
      Numbers itsDispatch = beginDispatch(more);
      next = addSteps(more, itsDispatch, steps, next);
      more.end(itsDispatch.code, RETURN);
      overflow.add((Part) more.instantiate());
    }
    if (!overflow.isEmpty()) {
      file.pushObject(dispatch.code, overflow.toArray(new Part[0]), Part[].class);
      passArguments(dispatch);
      String descriptor = "(" + Type.getDescriptor(Part[].class) + DESCRIPTOR.substring(1);
      dispatch.code.visitMethodInsn(
          INVOKESTATIC, Type.getInternalName(Part.class), "runAll", descriptor, false);
    }
    file.endUninlined(dispatch.code);
  }

  private Numbers beginDispatch(ClassFile file) {
    return new Numbers(file.method(ACC_PUBLIC, "steps", DESCRIPTOR), single);
  }

  /** Adds steps until the class is full, and returns the first that was left out. */
  private int addSteps(ClassFile file, Numbers dispatch, List<Step> steps, int from) {
    int end =
        Math.min(steps.size(), from + Math.max(1, emission.methodBytes() / BYTES_TO_DISPATCH - 1));
    int next = from;
    for (int lines = 0;
        next < end && lines < MOST_LINES && file.objectCount() < MOST_OBJECTS;
        next++) {
      Step step = steps.get(next);
      if (step instanceof Step.Move move) {
        emitMove(file, dispatch, move);
      } else if (step instanceof Step.Block block) {
        emitBlock(dispatch, block);
      } else {
        lines += addMethod(file, "step" + next, step);
        passArguments(dispatch);
        dispatch.code.visitMethodInsn(INVOKESTATIC, file.name, "step" + next, DESCRIPTOR, false);
      }
    }
    return next;
  }

  /** Returns the number of lines. */
  private int addMethod(ClassFile file, String name, Step step) {
    Numbers numbers = new Numbers(file.method(ACC_PRIVATE | ACC_STATIC, name, DESCRIPTOR), single);
    List<Line> lines =
        step instanceof Step.Loop loop ? loop.lines() : ((Step.Straight) step).lines();
    budget.spend(lines.size());
    StepEmitter emitter = new StepEmitter(file, numbers, lines, false);
    if (step instanceof Step.Loop loop) {
      emitter.emitLoop(loop.count());
    } else {
      emitter.emitStraight();
    }
    return lines.size();
  }

  private static void passArguments(Numbers dispatch) {
    ClassFile.loadReferences(dispatch.code, 1, Port.ARGUMENTS + 1);
    StepEmitter.pushCount(dispatch, 1, Step.ROWS);
  }

  private static void emitMove(ClassFile file, Numbers dispatch, Step.Move move) {
    Class<?> type = move.transfer().getClass();
    file.pushObject(dispatch.code, move.transfer(), type);
    StepEmitter.pushArray(dispatch, 1, move.source());
    StepEmitter.pushArray(dispatch, 1, move.target());
    dispatch.code.visitMethodInsn(
        INVOKEVIRTUAL,
        Type.getInternalName(type),
        "run",
        "(Ljava/lang/Object;Ljava/lang/Object;)V",
        false);
  }

  private static void emitBlock(Numbers dispatch, Step.Block block) {
    String array = dispatch.arrayType();
    for (int argument : block.arguments()) {
      pushTyped(dispatch, argument, array);
    }
    pushTyped(dispatch, block.result(), array);
    pushTyped(dispatch, Program.BLOCK_WORK, "[" + array);
    StepEmitter.pushCount(dispatch, 1, block.count());
    String owner = Type.getInternalName(Objects.requireNonNull(block.op().blockOwner()));
    String descriptor = "(" + array.repeat(block.arguments().length + 1) + "[" + array + "I)V";
    dispatch.code.visitMethodInsn(INVOKESTATIC, owner, "block", descriptor, false);
  }

  private static void pushTyped(Numbers dispatch, int array, String type) {
    StepEmitter.pushArray(dispatch, 1, array);
    dispatch.code.visitTypeInsn(CHECKCAST, type);
  }
}
