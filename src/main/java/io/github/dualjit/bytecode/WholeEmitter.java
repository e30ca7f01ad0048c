package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2D;
import static org.objectweb.asm.Opcodes.I2F;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2F;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Emits the arithmetic of a step's whole numbers, each in the width that it needs. */
final class WholeEmitter {
  private static final int MOST_OPERANDS = 3;

  private final LineEmitter step;
  private final MethodVisitor code;
  private final WholeWidths widths;

  WholeEmitter(LineEmitter step) {
    this.step = step;
    code = step.code;
    widths = new WholeWidths(step.outline);
  }

  /** The type in which a line is computed and kept. */
  Type typeOf(int line) {
    return widths.isLong(line) ? Type.LONG_TYPE : Type.INT_TYPE;
  }

  /** Pushes the low 32 bits. */
  void pushInt(int line) {
    push(line, false);
  }

  /** Pushes a value in the type of the line {@code user}. */
  void pushFor(int user, int line) {
    push(line, widths.isLong(user));
  }

  void push(int line, boolean asLong) {
    if (step.outline.line(line) instanceof Line.Whole whole) {
      if (asLong) {
        code.visitLdcInsn(whole.value());
      } else {
        step.out.pushInt((int) whole.value());
      }
    } else if (pushAsItIs(line) != asLong) {
      code.visitInsn(asLong ? I2L : L2I);
    }
  }

  /** Returns whether it pushed a long. */
  private boolean pushAsItIs(int i) {
    Line line = step.outline.line(i);
    if (step.locals.slotOf(i) != NONE) {
      code.visitVarInsn(typeOf(i).getOpcode(ILOAD), step.locals.slotOf(i));
    } else if (line instanceof Line.Load load) {
      step.load(load);
      return load.element() == Element.LONG;
    } else if (line instanceof Line.Compute compute) {
      return compute(i, compute);
    } else if (line instanceof Line.Reduce) {
      step.load(line);
    } else {
      pushFor(i, step.outline.inputs(i)[0]);
    }
    return widths.isLong(i);
  }

  private boolean compute(int line, Line.Compute compute) {
    int[] operands = compute.operands();
    Instruction instruction = compute.op().instruction();
    if (instruction == Instruction.WHOLE_CALL) {
      call(WholeFunction.of(compute.op()), operands);
      return true;
    }
    if (instruction == Instruction.WHOLE_FROM_REAL) {
      step.push(operands[0]);
      code.visitInsn(step.out.single ? Opcodes.F2L : Opcodes.D2L);
      return true;
    }
    if (instruction == Instruction.WHOLE_SELECT) {
      Label otherwise = new Label();
      Label end = new Label();
      step.jump(operands[0], false, otherwise);
      pushFor(line, operands[1]);
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(otherwise);
      pushFor(line, operands[2]);
      code.visitLabel(end);
    } else {
      pushFor(line, operands[0]);
      pushFor(line, operands[1]);
      int opcode =
          instruction == Instruction.WHOLE_ADD
              ? IADD
              : instruction == Instruction.WHOLE_SUBTRACT ? ISUB : IMUL;
      code.visitInsn(typeOf(line).getOpcode(opcode));
    }
    return widths.isLong(line);
  }

  private void call(WholeFunction function, int[] operands) {
    step.owner.pushObject(code, function, WholeFunction.class);
    for (int operand : operands) {
      push(operand, true);
    }
    for (int k = operands.length; k < MOST_OPERANDS; k++) {
      code.visitInsn(LCONST_0);
    }
    code.visitMethodInsn(
        INVOKEVIRTUAL, Type.getInternalName(WholeFunction.class), "apply", "(JJJ)J", false);
  }

  void pushAsReal(int line) {
    boolean asLong = !widths.fitsInt(line);
    push(line, asLong);
    code.visitInsn(step.out.single ? (asLong ? L2F : I2F) : (asLong ? L2D : I2D));
  }

  /** Jumps if a comparison of two whole numbers is {@code when}. */
  void jump(Instruction comparison, int[] operands, boolean when, Label target) {
    boolean asLongs = !widths.fitsInt(operands[0]) || !widths.fitsInt(operands[1]);
    push(operands[0], asLongs);
    push(operands[1], asLongs);
    if (asLongs) {
      code.visitInsn(LCMP);
    }
    int opcode = comparison == Instruction.WHOLE_LESS ? (when ? IFLT : IFGE) : (when ? IFEQ : IFNE);
    code.visitJumpInsn(asLongs ? opcode : opcode - IFEQ + IF_ICMPEQ, target);
  }
}
