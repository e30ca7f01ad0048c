package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Simd;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Emits an independent loop's whole vectors. The scalar loop that follows takes the steps that are
 * left. No vector outlives its step or crosses a call, where HotSpot would allocate it.
 */
final class VectorLoop {
  /** A line takes at most this much bytecode here. */
  private static final int LINE_BYTES = 30;

  /**
   * With this many more turns of a loop in each call, HotSpot compiles a method after 600 calls.
   */
  private static final int IDLE_TURNS = 25;

  private final LineEmitter step;
  private final StepArrays arrays;
  private final Outline outline;
  private final MethodVisitor code;
  private final VectorWriter vectors;
  private final int loop;
  private final Map<Integer, Integer> slots = new HashMap<>();

  VectorLoop(LineEmitter step, StepArrays arrays, int loop) {
    this.step = step;
    this.arrays = arrays;
    this.loop = loop;
    outline = step.outline;
    code = step.code;
    vectors = new VectorWriter(step.out, VectorApi.BITS);
  }

  /** Whether each line of the loop has a vector form, and all fit in half a method. */
  boolean isPossible(int methodBytes) {
    boolean possible = (outline.end(loop) - loop + 3) * LINE_BYTES <= methodBytes / 2;
    Map<List<Integer>, Integer> offsets = new HashMap<>();
    for (int i = loop + 1; i < outline.end(loop) && possible; i++) {
      Line line = outline.line(i);
      if (line instanceof Line.Load load) {
        possible = load.element() == Element.REAL && isSequential(load.at());
      } else if (line instanceof Line.Store store) {
        possible = store.element() == Element.REAL && isAlone(store.array(), store.at(), offsets);
      } else if (line instanceof Line.AddTo add) {
        possible = isAlone(add.array(), add.at(), offsets);
      } else {
        possible =
            outline.isConstant(i)
                || (line instanceof Line.Compute compute && Simd.EXPLICIT.vectorizes(compute.op()));
      }
    }
    return possible;
  }

  private boolean isSequential(Address at) {
    return at.index() == loop && at.stride() == 1 && at.base() < loop && at.row() == null;
  }

  /** Whether a write is sequential, and no other reaches its entries from other steps. */
  private boolean isAlone(int array, Address at, Map<List<Integer>, Integer> offsets) {
    Integer other = offsets.put(List.of(array, at.base()), at.offset());
    return isSequential(at) && (other == null || other == at.offset());
  }

  /**
   * Takes the local of the index, which has its first value and is left at the first step to do.
   */
  void emit(int index, int to) {
    int limit = step.locals.reserve(1);
    idle(limit);
    step.wholes().pushInt(to);
    step.out.pushInt(vectors.lanes - 1);
    code.visitInsn(ISUB);
    code.visitVarInsn(ISTORE, limit);
    Label start = new Label();
    Label end = new Label();
    code.visitLabel(start);
    code.visitVarInsn(ILOAD, index);
    code.visitVarInsn(ILOAD, limit);
    code.visitJumpInsn(IF_ICMPGE, end);
    for (int i = loop + 1; i < outline.end(loop); i++) {
      emit(i, outline.line(i));
    }
    code.visitIincInsn(index, vectors.lanes);
    code.visitJumpInsn(GOTO, start);
    code.visitLabel(end);
  }

  /** An empty loop, which C2 drops. Until C2 has compiled the method, its vectors are objects. */
  private void idle(int counter) {
    Label again = new Label();
    step.out.pushInt(IDLE_TURNS);
    code.visitVarInsn(ISTORE, counter);
    code.visitLabel(again);
    code.visitIincInsn(counter, -1);
    code.visitVarInsn(ILOAD, counter);
    code.visitJumpInsn(IFNE, again);
  }

  private void emit(int i, Line line) {
    if (line instanceof Line.Store store) {
      push(store.value());
      arrays.pushElement(store.array(), store.at());
      vectors.store();
    } else if (line instanceof Line.AddTo add) {
      load(add.array(), add.at());
      push(add.value());
      vectors.apply("add", 2);
      arrays.pushElement(add.array(), add.at());
      vectors.store();
    } else if (!outline.isConstant(i)) {
      if (line instanceof Line.Load load) {
        load(load.array(), load.at());
      } else {
        compute((Line.Compute) line);
      }
      slots.put(i, step.locals.reserve(1));
      code.visitVarInsn(ASTORE, slots.get(i));
    }
  }

  private void load(int array, Address at) {
    vectors.pushSpecies();
    arrays.pushElement(array, at);
    vectors.load();
  }

  private boolean isMask(int line) {
    return slots.containsKey(line)
        && outline.line(line) instanceof Line.Compute compute
        && compute.op().instruction().isCondition();
  }

  private void push(int line) {
    Integer slot = slots.get(line);
    if (slot == null) {
      vectors.pushSpecies();
      step.push(line);
      vectors.broadcast();
    } else if (isMask(line)) {
      vectors.push(0);
      vectors.push(1);
      code.visitVarInsn(ALOAD, slot);
      vectors.blend();
    } else {
      code.visitVarInsn(ALOAD, slot);
    }
  }

  private void pushMask(int line) {
    if (isMask(line)) {
      code.visitVarInsn(ALOAD, Objects.requireNonNull(slots.get(line)));
    } else {
      push(line);
      vectors.push(0);
      vectors.compare("NE");
    }
  }

  private void compute(Line.Compute compute) {
    int[] operands = compute.operands();
    Instruction instruction = compute.op().instruction();
    switch (instruction) {
      case AND, OR, NOT -> {
        for (int operand : operands) {
          pushMask(operand);
        }
        vectors.applyToMasks(instruction.name().toLowerCase(Locale.ROOT), operands.length);
      }
      case SELECT -> {
        push(operands[2]);
        push(operands[1]);
        pushMask(operands[0]);
        vectors.blend();
      }
      case NAN_WITH -> {
        push(operands[1]);
        push(operands[0]);
        push(operands[0]);
        code.visitInsn(DUP);
        vectors.compare("NE");
        vectors.blend();
      }
      default -> {
        for (int operand : operands) {
          push(operand);
        }
        arithmetic(compute.op());
      }
    }
  }

  private void arithmetic(Op op) {
    switch (op.instruction()) {
      case ADD -> vectors.apply("add", 2);
      case SUBTRACT -> vectors.apply("sub", 2);
      case MULTIPLY -> vectors.apply("mul", 2);
      case DIVIDE -> vectors.apply("div", 2);
      case NEGATE -> vectors.apply("neg", 1);
      case FUSED -> vectors.apply("fma", 3);
      case SQRT -> vectors.apply("sqrt", 1);
      case ABS -> vectors.apply("abs", 1);
      case CALL -> vectors.apply(op.name(), 2);
      case SQUARE -> {
        code.visitInsn(DUP);
        vectors.apply("mul", 2);
      }
      case PLUS_ZERO -> {
        vectors.push(0);
        vectors.apply("add", 2);
      }
      case LESS -> vectors.compare("LT");
      case AT_MOST -> vectors.compare("LE");
      case GREATER -> vectors.compare("GT");
      case AT_LEAST -> vectors.compare("GE");
      case EQUAL -> vectors.compare("EQ");
      case NOT_EQUAL -> vectors.compare("NE");
      default -> throw new IllegalStateException(op + " has no vector form");
    }
  }
}
