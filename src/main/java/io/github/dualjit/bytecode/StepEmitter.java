package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.graph.Port;
import io.github.dualjit.schedule.Address;
import io.github.dualjit.schedule.Line;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Emits a step as a method whose arguments are the ports, the scratch arrays and the row count. */
final class StepEmitter extends LineEmitter {
  static final String PORTS = "Ljava/lang/Object;".repeat(Port.ARGUMENTS);
  static final String DESCRIPTOR = "(" + PORTS + "[Ljava/lang/Object;I)V";

  private final Map<Integer, Integer> slotOfArray = new HashMap<>();
  private final boolean direct;
  private Line.@Nullable Accumulate running;
  private int laneSlot;
  private int totalSlot;
  private int result = -1;
  private int check = -1;

  /** A direct step is a kernel's whole {@code run} method, and has no scratch arrays. */
  StepEmitter(ClassFile owner, Numbers numbers, List<Line> lines, boolean direct) {
    super(owner, numbers, lines);
    this.direct = direct;
    reserve(direct ? 1 + Port.ARGUMENTS : Port.ARGUMENTS + 2);
    for (Line line : lines) {
      if (line instanceof Line.Load load) {
        fetch(load.array(), load.at());
      } else if (line instanceof Line.Store store) {
        fetch(store.array(), store.at());
      } else if (line instanceof Line.Accumulate sum) {
        fetch(sum.array(), numbers.arrayType());
        running = sum;
      } else if (line instanceof Line.Clear clear) {
        fetch(clear.array(), numbers.arrayType());
      }
    }
  }

  /** Pushes an array, untyped, in a method whose ports begin at {@code firstPort}. */
  static void pushArray(Numbers numbers, int firstPort, int array) {
    numbers.code.visitVarInsn(ALOAD, firstPort + Math.min(array, Port.ARGUMENTS));
    if (array >= Port.ARGUMENTS) {
      numbers.pushInt(array);
      numbers.code.visitInsn(AALOAD);
    }
  }

  static void pushCount(Numbers numbers, int firstPort, int count) {
    if (count == Step.ROWS) {
      numbers.code.visitVarInsn(ILOAD, firstPort + Port.ARGUMENTS + 1);
    } else {
      numbers.pushInt(count);
    }
  }

  private void fetch(int array, Address at) {
    fetch(array, numbers.arrayType());
    if (at.hasTable()) {
      fetch(at.table(), "[I");
    }
  }

  private void fetch(int array, String type) {
    if (!slotOfArray.containsKey(array) && !(direct && array == Program.SCALARS)) {
      pushArray(numbers, direct ? 1 : 0, array);
      code.visitTypeInsn(CHECKCAST, type);
      slotOfArray.put(array, reserve(1));
      code.visitVarInsn(ASTORE, slotOfArray.get(array));
    }
  }

  void emitStraight() {
    emitLines();
    owner.end(code, RETURN);
  }

  void emitLoop(int count) {
    laneSlot = reserve(1);
    totalSlot = reserve(numbers.type.getSize());
    hoistLoads();
    if (running != null) {
      push(running.start());
      numbers.local(ISTORE, totalSlot);
    }
    Label test = new Label();
    Label end = new Label();
    numbers.pushInt(0);
    code.visitVarInsn(ISTORE, laneSlot);
    code.visitLabel(test);
    code.visitVarInsn(ILOAD, laneSlot);
    pushCount(numbers, 0, count);
    code.visitJumpInsn(IF_ICMPGE, end);
    emitLines();
    code.visitIincInsn(laneSlot, 1);
    code.visitJumpInsn(GOTO, test);
    code.visitLabel(end);
    if (running != null) {
      pushFetched(running.array());
      numbers.pushInt(0);
      numbers.local(ILOAD, totalSlot);
      numbers.like(IASTORE);
    }
    owner.endUninlined(code);
  }

  void emitDirect() {
    emitLines();
    if (result < 0) {
      numbers.push(0);
    } else {
      push(result);
    }
    if (check >= 0) {
      Label finite = new Label();
      push(check);
      numbers.jumpIfFinite(finite);
      ClassFile.loadReferences(code, 0, 1 + Port.ARGUMENTS);
      code.visitMethodInsn(INVOKEVIRTUAL, owner.name, "redo", "(" + PORTS + ")V", false);
      code.visitLabel(finite);
    }
    numbers.widen();
    owner.end(code, DRETURN);
  }

  @Override
  void load(Line.Load load) {
    address(load.array(), load.at());
    numbers.like(IALOAD);
  }

  @Override
  void effect(Line line) {
    if (line instanceof Line.Clear clear) {
      pushFetched(clear.array());
      numbers.push(0);
      String descriptor = "(" + numbers.arrayType() + numbers.type.getDescriptor() + ")V";
      code.visitMethodInsn(INVOKESTATIC, "java/util/Arrays", "fill", descriptor, false);
      return;
    }
    if (line instanceof Line.Accumulate sum) {
      numbers.local(ILOAD, totalSlot);
      push(sum.value());
      numbers.like(IADD);
      numbers.local(ISTORE, totalSlot);
      return;
    }
    Line.Store store = (Line.Store) line;
    if (!direct || store.array() != Program.SCALARS) {
      address(store.array(), store.at());
      push(store.value());
      numbers.like(IASTORE);
    } else if (store.at().offset() == Program.RESULT) {
      result = store.value();
    } else {
      check = store.value();
    }
  }

  private void pushFetched(int array) {
    code.visitVarInsn(ALOAD, Objects.requireNonNull(slotOfArray.get(array)));
  }

  private void address(int array, Address at) {
    pushFetched(array);
    if (at.isFixed()) {
      numbers.pushInt(at.offset());
    } else if (at.hasTable()) {
      pushFetched(at.table());
      code.visitVarInsn(ILOAD, laneSlot);
      code.visitInsn(IALOAD);
    } else {
      code.visitVarInsn(ILOAD, laneSlot);
      if (at.stride() != 1) {
        numbers.pushInt(at.stride());
        code.visitInsn(IMUL);
      }
      if (at.offset() != 0) {
        numbers.pushInt(at.offset());
        code.visitInsn(IADD);
      }
    }
  }
}
