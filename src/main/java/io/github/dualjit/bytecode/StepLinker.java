package io.github.dualjit.bytecode;

import static io.github.dualjit.bytecode.StepEmitter.DESCRIPTOR;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Gives each step a method, in as many classes as they fill, and emits the calls between them. */
final class StepLinker {
  private static final int MOST_BYTES_TO_CALL = 20;

  /** With this many lines, of two constants at most, a class stays under 65,535 constants. */
  private static final int MOST_LINES = 24_000;

  /** With this many objects, and one more step's, the initializer stays a short method. */
  private static final int MOST_OBJECTS = 120;

  /** With this many steps, the switch of a {@link StepTable} stays a short method. */
  private static final int MOST_STEPS = 500;

  private static final int STEP_ARGUMENTS = Port.ARGUMENTS + 1;
  private static final String TABLE_DESCRIPTOR = "(I" + DESCRIPTOR.substring(1);

  private final Emission emission;
  private final Budget budget;
  private final boolean single;
  // Callers come before the steps that they call, beginning with one that runs the whole program.
  private final List<Step> steps = new ArrayList<>();
  private final IdentityHashMap<Step, Integer> numbers = new IdentityHashMap<>();
  private final IntList firstOfClass = new IntList();
  // By step; null until its class has been defined.
  private final StepTable[] tables;

  StepLinker(Emission emission, Budget budget, boolean single, List<Step> program) {
    this.emission = emission;
    this.budget = budget;
    this.single = single;
    steps.add(callerOfAll(program));
    firstOfClass.add(0);
    Set<Op> objects = new HashSet<>();
    for (int s = 0, lines = 0; s < steps.size(); s++) {
      if (lines >= MOST_LINES
          || objects.size() >= MOST_OBJECTS
          || s - firstOfClass.last() >= MOST_STEPS) {
        firstOfClass.add(s);
        objects.clear();
        lines = 0;
      }
      lines += steps.get(s).lines().size();
      survey(steps.get(s), objects);
    }
    firstOfClass.add(steps.size());
    tables = new StepTable[steps.size()];
  }

  private Step callerOfAll(List<Step> program) {
    int most = Math.max(2, emission.methodBytes() / MOST_BYTES_TO_CALL - 1);
    List<Step> level = program;
    while (level.size() > most) {
      List<Step> callers = new ArrayList<>();
      for (int from = 0; from < level.size(); from += most) {
        callers.add(callerOf(level.subList(from, Math.min(from + most, level.size()))));
      }
      level = callers;
    }
    return callerOf(level);
  }

  private static Step callerOf(List<Step> some) {
    List<Line> calls = new ArrayList<>();
    for (Step step : some) {
      calls.add(new Line.Call(step));
    }
    return new Step(calls);
  }

  private void survey(Step step, Set<Op> objects) {
    for (Line line : step.lines()) {
      if (line instanceof Line.Compute compute) {
        Instruction instruction = compute.op().instruction();
        if (instruction == Instruction.WHOLE_CALL
            || (instruction == Instruction.CALL && compute.op().code().owner() == null)) {
          objects.add(compute.op());
        }
      } else if (line instanceof Line.Call call) {
        numbers.put(call.step(), steps.size());
        steps.add(call.step());
      }
    }
  }

  /** Implements {@code Part.steps} in a class, having defined any others that it needs. */
  void addTo(ClassFile file) {
    for (int c = firstOfClass.size() - 2; c > 0; c--) {
      defineTable(firstOfClass.get(c), firstOfClass.get(c + 1));
    }
    addMethods(file, 1, firstOfClass.get(1));
    MethodVisitor code = file.method(ACC_PUBLIC, "steps", DESCRIPTOR);
    new StepEmitter(file, new CodeWriter(code, single), new Outline(steps.get(0)), 1, this).emit();
    if (steps.get(0).lines().size() > 1) {
      // It takes in the loops of the whole-block functions and reductions that its steps call.
      file.endUninlined(code);
    } else {
      file.end(code, RETURN);
    }
  }

  private void addMethods(ClassFile file, int from, int to) {
    for (int s = from; s < to; s++) {
      Outline outline = new Outline(steps.get(s));
      budget.spend(outline.size());
      MethodVisitor code = file.method(ACC_PRIVATE | ACC_STATIC, methodName(s), DESCRIPTOR);
      new StepEmitter(file, new CodeWriter(code, single), outline, 0, this).emit();
      if (outline.hasLoop()) {
        file.endUninlined(code);
      } else {
        file.end(code, RETURN);
      }
    }
  }

  private void defineTable(int from, int to) {
    ClassFile file = new ClassFile(emission, "Steps", StepTable.class);
    addMethods(file, from, to);
    MethodVisitor code = file.method(ACC_PUBLIC, "run", TABLE_DESCRIPTOR);
    Label[] cases = new Label[to - from];
    for (int i = 0; i < cases.length; i++) {
      cases[i] = new Label();
    }
    ClassFile.loadReferences(code, 2, STEP_ARGUMENTS);
    code.visitVarInsn(ILOAD, 1);
    code.visitTableSwitchInsn(from, to - 1, cases[0], cases);
    for (int s = from; s < to; s++) {
      code.visitLabel(cases[s - from]);
      code.visitMethodInsn(INVOKESTATIC, file.name, methodName(s), DESCRIPTOR, false);
      if (s < to - 1) {
        code.visitInsn(RETURN);
      }
    }
    file.endFixed(code, RETURN);
    Arrays.fill(tables, from, to, (StepTable) file.instantiate());
  }

  /** Calls a step from a method whose own arguments begin at {@code firstPort}. */
  void emitCall(ClassFile file, CodeWriter out, int firstPort, Step step) {
    int number = Objects.requireNonNull(numbers.get(step));
    if (tables[number] == null) {
      ClassFile.loadReferences(out.code, firstPort, STEP_ARGUMENTS);
      out.code.visitMethodInsn(INVOKESTATIC, file.name, methodName(number), DESCRIPTOR, false);
      return;
    }
    file.pushObject(out.code, tables[number], StepTable.class);
    out.pushInt(number);
    ClassFile.loadReferences(out.code, firstPort, STEP_ARGUMENTS);
    out.code.visitMethodInsn(
        INVOKEVIRTUAL, Type.getInternalName(StepTable.class), "run", TABLE_DESCRIPTOR, false);
  }

  private static String methodName(int step) {
    return "step" + (step - 1);
  }
}
