package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IMUL;

import io.github.dualjit.graph.Port;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The arrays of one step, each of which is fetched into a local once, and the ways into them. */
final class StepArrays {
  private final LineEmitter step;
  private final MethodVisitor code;
  private final CodeWriter out;
  private final int firstPort;
  private final Map<Integer, Integer> slotOfArray = new HashMap<>();
  // The rows that the open loop has chosen before its first step.
  private final Map<List<Integer>, Integer> slotOfRow = new HashMap<>();

  /** Takes the local at which the method's ports begin. */
  StepArrays(LineEmitter step, int firstPort) {
    this.step = step;
    this.firstPort = firstPort;
    code = step.code;
    out = step.out;
  }

  Type typeOf(Element element) {
    return element == Element.REAL
        ? out.type
        : element == Element.INT ? Type.INT_TYPE : Type.LONG_TYPE;
  }

  void fetchFor(Line line) {
    String reals = out.arrayType();
    if (line instanceof Line.Load load) {
      fetch(load.array(), load.at(), "[" + typeOf(load.element()).getDescriptor());
    } else if (line instanceof Line.Store store) {
      fetch(store.array(), store.at(), "[" + typeOf(store.element()).getDescriptor());
    } else if (line instanceof Line.Clear clear) {
      fetch(clear.array(), clear.isNested() ? "[" + reals : reals);
    } else if (line instanceof Line.AddTo add) {
      fetch(add.array(), add.at(), reals);
    } else if (line instanceof Line.Reduce reduce) {
      fetch(reduce.array(), reduce.from(), reals);
    } else if (line instanceof Line.Dot dot) {
      fetch(dot.left(), dot.leftFrom(), reals);
      fetch(dot.right(), dot.rightFrom(), reals);
    } else if (line instanceof Line.Copy copy) {
      fetch(copy.source(), copy.from(), reals);
      fetch(copy.target(), copy.to(), reals);
    } else if (line instanceof Line.Block block) {
      for (int argument : block.arguments()) {
        fetch(argument, reals);
      }
      fetch(block.result(), reals);
      fetch(Program.BLOCK_WORK, "[" + reals);
    }
  }

  private void fetch(int array, Address at, String type) {
    Address.Row row = at.row();
    fetch(array, row != null && row.isNested() ? "[" + type : type);
    if (row != null && row.spare() != NONE) {
      fetch(row.spare(), type);
    }
  }

  void fetch(int array, String type) {
    if (slotOfArray.containsKey(array)) {
      return;
    }
    code.visitVarInsn(ALOAD, firstPort + Math.min(array, Port.ARGUMENTS));
    if (array >= Port.ARGUMENTS) {
      out.pushInt(array);
      code.visitInsn(AALOAD);
    }
    code.visitTypeInsn(CHECKCAST, type);
    slotOfArray.put(array, keep());
  }

  private int keep() {
    int slot = step.locals.reserve(1);
    code.visitVarInsn(ASTORE, slot);
    return slot;
  }

  /** An array with the way to one of its rows. */
  private record Choice(int array, Address.Row row) {}

  /** The rows that every step of an innermost loop uses alike. */
  private List<Choice> choicesOf(int loop) {
    List<Choice> choices = new ArrayList<>();
    for (int i = loop + 1; i < step.outline.end(loop); i++) {
      Line line = step.outline.line(i);
      if (step.outline.isLoop(i)) {
        return List.of();
      } else if (step.outline.scope(i) != loop) {
        continue;
      }
      if (line instanceof Line.Load load) {
        note(load.array(), load.at().row(), loop, choices);
      } else if (line instanceof Line.Store store) {
        note(store.array(), store.at().row(), loop, choices);
      } else if (line instanceof Line.AddTo add) {
        note(add.array(), add.at().row(), loop, choices);
      }
    }
    return choices;
  }

  private static void note(int array, Address.@Nullable Row row, int loop, List<Choice> choices) {
    if (row != null && row.number() < loop) {
      choices.add(new Choice(array, row));
    }
  }

  boolean hasRowsToChoose(int loop) {
    return !choicesOf(loop).isEmpty();
  }

  /** Chooses the rows of a loop that has a step, since C2 often leaves that inside it. */
  void chooseRows(int loop) {
    for (Choice choice : choicesOf(loop)) {
      if (!slotOfRow.containsKey(key(choice.array, choice.row))) {
        pushRow(choice.array, choice.row);
        slotOfRow.put(key(choice.array, choice.row), keep());
      }
    }
  }

  void forgetRows() {
    slotOfRow.clear();
  }

  private static List<Integer> key(int array, Address.Row row) {
    return List.of(array, row.number(), row.spare());
  }

  void push(int array) {
    code.visitVarInsn(ALOAD, Objects.requireNonNull(slotOfArray.get(array)));
  }

  private void pushRow(int array, Address.Row row) {
    Integer chosen = slotOfRow.get(key(array, row));
    if (chosen != null) {
      code.visitVarInsn(ALOAD, chosen);
      return;
    }
    Label own = new Label();
    Label end = new Label();
    if (row.spare() != NONE) {
      step.wholes().pushInt(row.number());
      code.visitJumpInsn(IFGE, own);
      push(row.spare());
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(own);
    }
    push(array);
    if (row.isNested()) {
      step.wholes().pushInt(row.number());
      code.visitInsn(AALOAD);
    }
    code.visitLabel(end);
  }

  /** Pushes an array and an index. */
  void pushElement(int array, Address at) {
    Address.Row row = at.row();
    if (row == null) {
      push(array);
    } else {
      pushRow(array, row);
    }
    if (at.index() == NONE && at.base() == NONE) {
      out.pushInt(at.offset());
      return;
    }
    if (at.index() != NONE) {
      step.wholes().pushInt(at.index());
      if (at.stride() != 1) {
        out.pushInt(at.stride());
        code.visitInsn(IMUL);
      }
    }
    if (at.base() != NONE) {
      step.wholes().pushInt(at.base());
      if (at.index() != NONE) {
        code.visitInsn(IADD);
      }
    }
    if (at.offset() != 0) {
      out.pushInt(at.offset());
      code.visitInsn(IADD);
    }
  }
}
