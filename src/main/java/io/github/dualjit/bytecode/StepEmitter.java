package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.graph.Port;
import io.github.dualjit.schedule.Line;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;

/** Emits a step as a method whose arguments are the ports, the scratch arrays and the row count. */
final class StepEmitter extends LineEmitter {
  static final String PORTS = "Ljava/lang/Object;".repeat(Port.ARGUMENTS);
  static final String DESCRIPTOR = "(" + PORTS + "[Ljava/lang/Object;I)V";

  private final Map<Integer, Integer> slotOfArray = new HashMap<>();
  private final boolean direct;
  private int laneSlot;
  private int result = -1;
  private int check = -1;

  /** A direct step is a kernel's whole {@code run} method, and has no scratch arrays. */
  StepEmitter(ClassFile owner, Numbers numbers, List<Line> lines, boolean direct) {
    super(owner, numbers, lines);
    this.direct = direct;
    reserve(direct ? 1 + Port.ARGUMENTS : Port.ARGUMENTS + 2);
    for (Line line : lines) {
      if (line instanceof Line.Load load) {
        fetch(load.array());
      } else if (line instanceof Line.Store store) {
        fetch(store.array());
      } else if (line instanceof Line.Clear clear) {
        fetch(clear.array());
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

  private void fetch(int array) {
    if (!slotOfArray.containsKey(array) && !(direct && array == Program.SCALARS)) {
      pushArray(numbers, direct ? 1 : 0, array);
      code.visitTypeInsn(CHECKCAST, numbers.arrayType());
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
    hoistLoads();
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
    owner.end(code, RETURN);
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
    address(load.array(), load.index());
    numbers.like(IALOAD);
  }

  @Override
  void effect(Line line) {
    if (line instanceof Line.Clear clear) {
      code.visitVarInsn(ALOAD, Objects.requireNonNull(slotOfArray.get(clear.array())));
      numbers.push(0);
      String descriptor = "(" + numbers.arrayType() + numbers.type.getDescriptor() + ")V";
      code.visitMethodInsn(INVOKESTATIC, "java/util/Arrays", "fill", descriptor, false);
      return;
    }
    Line.Store store = (Line.Store) line;
    if (!direct || store.array() != Program.SCALARS) {
      address(store.array(), store.index());
      push(store.value());
      numbers.like(IASTORE);
    } else if (store.index() == Program.RESULT) {
      result = store.value();
    } else {
      check = store.value();
    }
  }

  private void address(int array, int index) {
    code.visitVarInsn(ALOAD, Objects.requireNonNull(slotOfArray.get(array)));
    if (index == Line.LANE) {
      code.visitVarInsn(ILOAD, laneSlot);
    } else {
      numbers.pushInt(index);
    }
  }
}
