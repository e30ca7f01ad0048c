package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;

import io.github.dualjit.op.Code;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Emits the arithmetic of one step. A subclass emits what reaches into arrays or has an effect. */
abstract class LineEmitter {
  final ClassFile owner;
  final CodeWriter out;
  final MethodVisitor code;
  final Outline outline;
  final Locals locals;
  private @Nullable WholeEmitter wholes;

  /** The subclass emits the lines in {@code heldBack} after all the others. */
  LineEmitter(ClassFile owner, CodeWriter out, Outline outline, BitSet heldBack) {
    this.owner = owner;
    this.out = out;
    this.outline = outline;
    code = out.code;
    locals = new Locals(outline, heldBack);
  }

  /** The lines that store into arrays from this number on. */
  static BitSet storesFrom(Outline outline, int firstArray) {
    BitSet stores = new BitSet();
    for (int i = 0; i < outline.size(); i++) {
      stores.set(i, outline.line(i) instanceof Line.Store store && store.array() >= firstArray);
    }
    return stores;
  }

  /** Pushes the value of a Load, a Reduce or a Dot. */
  abstract void load(Line line);

  /** Emits a loop's head or a line that has no value, or holds it back. */
  abstract void effect(int line);

  final WholeEmitter wholes() {
    if (wholes == null) {
      wholes = new WholeEmitter(this);
    }
    return wholes;
  }

  final Type typeOf(int line) {
    return outline.isWhole(line) ? wholes().typeOf(line) : out.type;
  }

  final void emitLines() {
    for (int i = 0; i < outline.size(); i++) {
      if (!outline.hasValue(i) || outline.isLoop(i)) {
        effect(i);
        locals.releaseAfter(i);
      } else if (locals.isNeededBy(i)) {
        pushFor(i, i);
        locals.releaseAfter(i);
        code.visitVarInsn(typeOf(i).getOpcode(ISTORE), locals.assign(i, typeOf(i).getSize()));
      }
    }
  }

  /** Pushes a value in the type of the line {@code user}. */
  final void pushFor(int user, int line) {
    if (outline.isWhole(line)) {
      wholes().pushFor(user, line);
    } else {
      push(line);
    }
  }

  /** Pushes a real value, or what a real variable holds. */
  final void push(int i) {
    Line line = outline.line(i);
    if (locals.slotOf(i) != NONE) {
      out.local(ILOAD, locals.slotOf(i));
    } else if (line instanceof Line.Compute compute) {
      compute(i, compute);
    } else if (line instanceof Line.Constant constant) {
      out.push(constant.value());
    } else if (line instanceof Line.Load
        || line instanceof Line.Reduce
        || line instanceof Line.Dot) {
      load(line);
    } else {
      push(outline.inputs(i)[0]);
    }
  }

  private void compute(int line, Line.Compute compute) {
    int[] operands = compute.operands();
    Instruction instruction = compute.op().instruction();
    if (instruction == Instruction.CALL) {
      call(compute.op().code(), operands);
    } else if (instruction == Instruction.TO_REAL) {
      wholes().pushAsReal(operands[0]);
    } else if (instruction == Instruction.NAN_WITH && outline.isInIndependentLoop(line)) {
      // min(|a|, 0) is zero or NaN, and unlike a branch it vectorizes.
      push(operands[1]);
      push(operands[0]);
      out.callMath("abs", 1);
      out.push(0);
      out.callMath("min", 2);
      out.like(ISUB);
    } else if (instruction == Instruction.NAN_WITH
        || instruction == Instruction.SELECT
        || instruction.isCondition()) {
      choose(line, instruction, operands);
    } else {
      for (int operand : operands) {
        push(operand);
      }
      arithmetic(instruction);
    }
  }

  private void arithmetic(Instruction instruction) {
    switch (instruction) {
      case ADD -> out.like(IADD);
      case SUBTRACT -> out.like(ISUB);
      case MULTIPLY -> out.like(IMUL);
      case DIVIDE -> out.like(IDIV);
      case NEGATE -> out.like(INEG);
      case FUSED -> out.callMath("fma", 3);
      case ABS -> out.callMath("abs", 1);
      case SQUARE -> {
        out.duplicate();
        out.like(IMUL);
      }
      case PLUS_ZERO -> {
        out.push(0);
        out.like(IADD);
      }
      case SQRT -> {
        // C2 turns the round trip into a float square root.
        out.widen();
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "sqrt", "(D)D", false);
        out.narrow();
      }
      default -> throw new IllegalStateException(instruction + " reached a back end");
    }
  }

  private void call(Code callee, int[] operands) {
    String descriptor = "(" + "D".repeat(operands.length) + ")D";
    Class<?> type = Code.targetType(operands.length);
    Class<?> holder = callee.owner();
    if (holder == null) {
      owner.pushObject(code, callee.target(), type);
    }
    for (int operand : operands) {
      push(operand);
      out.widen();
    }
    if (holder != null) {
      code.visitMethodInsn(
          INVOKESTATIC, Type.getInternalName(holder), callee.method(), descriptor, false);
    } else if (type.isInterface()) {
      code.visitMethodInsn(
          INVOKEINTERFACE, Type.getInternalName(type), "applyAsDouble", descriptor, true);
    } else {
      code.visitMethodInsn(
          INVOKEVIRTUAL, Type.getInternalName(type), "invokeExact", descriptor, false);
    }
    out.narrow();
  }

  private void choose(int line, Instruction instruction, int[] operands) {
    Label otherwise = new Label();
    Label end = new Label();
    if (instruction == Instruction.SELECT) {
      jump(operands[0], false, otherwise);
      push(operands[1]);
    } else if (instruction == Instruction.NAN_WITH) {
      push(operands[0]);
      out.duplicate();
      out.compare(false);
      code.visitJumpInsn(IFNE, otherwise);
      push(operands[1]);
    } else {
      jump(line, false, otherwise);
      out.push(1);
    }
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(otherwise);
    if (instruction == Instruction.SELECT) {
      push(operands[2]);
    } else {
      out.push(instruction == Instruction.NAN_WITH ? Double.NaN : 0);
    }
    code.visitLabel(end);
  }

  /** Jumps if a condition is {@code when}. */
  final void jump(int condition, boolean when, Label target) {
    if (locals.slotOf(condition) != NONE
        || !(outline.line(condition) instanceof Line.Compute compute
            && compute.op().instruction().isCondition())) {
      push(condition);
      out.push(0);
      out.compare(false);
      code.visitJumpInsn(when ? IFNE : IFEQ, target);
      return;
    }
    int[] operands = compute.operands();
    Instruction instruction = compute.op().instruction();
    if (instruction == Instruction.NOT) {
      jump(operands[0], !when, target);
    } else if (instruction == Instruction.AND || instruction == Instruction.OR) {
      boolean decisive = instruction == Instruction.OR;
      Label decided = new Label();
      jump(operands[0], decisive, when == decisive ? target : decided);
      jump(operands[1], when, target);
      code.visitLabel(decided);
    } else if (instruction.takesWhole(0)) {
      wholes().jump(instruction, operands, when, target);
    } else {
      push(operands[0]);
      push(operands[1]);
      out.compare(instruction == Instruction.LESS || instruction == Instruction.AT_MOST);
      code.visitJumpInsn(jumpOpcode(instruction, when), target);
    }
  }

  private static int jumpOpcode(Instruction comparison, boolean when) {
    return switch (comparison) {
      case LESS -> when ? IFLT : IFGE;
      case AT_MOST -> when ? IFLE : IFGT;
      case GREATER -> when ? IFGT : IFLE;
      case AT_LEAST -> when ? IFGE : IFLT;
      case EQUAL -> when ? IFEQ : IFNE;
      default -> when ? IFNE : IFEQ;
    };
  }
}
