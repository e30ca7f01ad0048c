package io.github.dualjit.bytecode;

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
import io.github.dualjit.schedule.Line;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Emits the arithmetic of one step. A value that is used once stays on the operand stack, and any
 * other gets a local, which is reused after its last use. The caller emits loads and stores.
 */
abstract class LineEmitter {
  /** Bounds the recursion here, and the operand stack in the generated method. */
  private static final int DEEPEST_INLINE = 20;

  private static final int INLINE = -1;

  final ClassFile owner;
  final Numbers numbers;
  final MethodVisitor code;
  final List<Line> lines;
  private final int[] usesLeft;
  private final int[] slotOf;
  private final BitSet needsLocal = new BitSet();
  private final BitSet takenSlots = new BitSet();
  private boolean inLoop;

  LineEmitter(ClassFile owner, Numbers numbers, List<Line> lines) {
    this.owner = owner;
    this.numbers = numbers;
    this.lines = lines;
    code = numbers.code;
    usesLeft = new int[lines.size()];
    slotOf = new int[lines.size()];
    Arrays.fill(slotOf, INLINE);
    for (Line line : lines) {
      if (line instanceof Line.Compute compute) {
        for (int operand : compute.operands()) {
          usesLeft[operand]++;
        }
      } else if (line instanceof Line.Store store) {
        usesLeft[store.value()]++;
      } else if (line instanceof Line.Accumulate sum) {
        usesLeft[sum.start()]++;
        usesLeft[sum.value()]++;
      }
    }
    int[] depths = new int[lines.size()];
    for (int i = 0; i < depths.length; i++) {
      if (lines.get(i) instanceof Line.Compute compute) {
        for (int operand : compute.operands()) {
          depths[i] = Math.max(depths[i], needsLocal.get(operand) ? 1 : depths[operand] + 1);
        }
      }
      boolean isConstant = lines.get(i) instanceof Line.Constant;
      needsLocal.set(i, !isConstant && (usesLeft[i] > 1 || depths[i] >= DEEPEST_INLINE));
    }
  }

  /** Pushes an array's element. */
  abstract void load(Line.Load load);

  /** Emits a line that has no value, or holds it back and pushes its value later. */
  abstract void effect(Line line);

  /** Sets aside locals for the caller, and returns the first. */
  final int reserve(int slots) {
    int first = takenSlots.length();
    takenSlots.set(first, first + slots);
    return first;
  }

  /** Loads what is the same in every lane, into locals that last through the loop. */
  final void hoistLoads() {
    inLoop = true;
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i) instanceof Line.Load load && load.at().isFixed()) {
        usesLeft[i]++;
        assignLocal(i);
      }
    }
  }

  final void emitLines() {
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line instanceof Line.Store
          || line instanceof Line.Clear
          || line instanceof Line.Accumulate) {
        effect(line);
      } else if (needsLocal.get(i) && slotOf[i] == INLINE) {
        assignLocal(i);
      }
    }
  }

  private void assignLocal(int line) {
    push(line);
    slotOf[line] = takenSlots.nextClearBit(0);
    takenSlots.set(slotOf[line], slotOf[line] + numbers.type.getSize());
    numbers.local(ISTORE, slotOf[line]);
  }

  /** Pushes a line's value, as one of its uses. */
  final void push(int line) {
    if (slotOf[line] != INLINE) {
      numbers.local(ILOAD, slotOf[line]);
      if (--usesLeft[line] == 0) {
        takenSlots.clear(slotOf[line], slotOf[line] + numbers.type.getSize());
      }
    } else if (lines.get(line) instanceof Line.Constant constant) {
      numbers.push(constant.value());
    } else if (lines.get(line) instanceof Line.Load load) {
      load(load);
    } else {
      compute(line, (Line.Compute) lines.get(line));
    }
  }

  private void compute(int line, Line.Compute compute) {
    int[] operands = compute.operands();
    Instruction instruction = compute.op().instruction();
    if (instruction == Instruction.CALL) {
      call(compute.op().code(), operands);
    } else if (instruction == Instruction.NAN_WITH && inLoop) {
      // min(|a|, 0) is zero or NaN, and unlike a branch it vectorizes.
      push(operands[1]);
      push(operands[0]);
      numbers.callMath("abs", 1);
      numbers.push(0);
      numbers.callMath("min", 2);
      numbers.like(ISUB);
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
      case ADD -> numbers.like(IADD);
      case SUBTRACT -> numbers.like(ISUB);
      case MULTIPLY -> numbers.like(IMUL);
      case DIVIDE -> numbers.like(IDIV);
      case NEGATE -> numbers.like(INEG);
      case FUSED -> numbers.callMath("fma", 3);
      case ABS -> numbers.callMath("abs", 1);
      case SQUARE -> {
        numbers.duplicate();
        numbers.like(IMUL);
      }
      case PLUS_ZERO -> {
        numbers.push(0);
        numbers.like(IADD);
      }
      case SQRT -> {
        // C2 turns the round trip into a float square root.
        numbers.widen();
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "sqrt", "(D)D", false);
        numbers.narrow();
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
      numbers.widen();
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
    numbers.narrow();
  }

  private void choose(int line, Instruction instruction, int[] operands) {
    Label otherwise = new Label();
    Label end = new Label();
    if (instruction == Instruction.SELECT) {
      jump(operands[0], false, otherwise);
      push(operands[1]);
    } else if (instruction == Instruction.NAN_WITH) {
      push(operands[0]);
      numbers.duplicate();
      numbers.compare(false);
      code.visitJumpInsn(IFNE, otherwise);
      push(operands[1]);
    } else {
      jump(line, false, otherwise);
      numbers.push(1);
    }
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(otherwise);
    if (instruction == Instruction.SELECT) {
      push(operands[2]);
    } else {
      numbers.push(instruction == Instruction.NAN_WITH ? Double.NaN : 0);
    }
    code.visitLabel(end);
  }

  /** Jumps if a condition is {@code when}. */
  private void jump(int condition, boolean when, Label target) {
    if (slotOf[condition] != INLINE
        || !(lines.get(condition) instanceof Line.Compute compute
            && compute.op().instruction().isCondition())) {
      push(condition);
      numbers.push(0);
      numbers.compare(false);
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
    } else {
      push(operands[0]);
      push(operands[1]);
      numbers.compare(instruction == Instruction.LESS || instruction == Instruction.AT_MOST);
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
