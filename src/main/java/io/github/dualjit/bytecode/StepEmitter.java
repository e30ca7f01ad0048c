package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Emits a step as a method whose arguments are the ports and the scratch arrays. */
final class StepEmitter extends LineEmitter {
  static final String PORTS = "Ljava/lang/Object;".repeat(Port.ARGUMENTS);
  static final String DESCRIPTOR = "(" + PORTS + "[Ljava/lang/Object;)V";

  /** A loop or a branch that has not ended. Only a loop jumps back to its start. */
  private record Open(int line, Label start, Label end) {}

  private final int firstPort;
  // Null in a direct step, which is a kernel's whole run method and has no scratch arrays.
  private final @Nullable StepLinker linker;
  private final Map<Integer, Integer> slotOfArray = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private int result = NONE;
  private int check = NONE;

  /** Prepares a method whose ports begin at the local {@code firstPort}. */
  StepEmitter(ClassFile owner, CodeWriter out, Outline outline, int firstPort, StepLinker linker) {
    super(owner, out, outline, new BitSet());
    this.firstPort = firstPort;
    this.linker = linker;
    locals.reserve(firstPort + Port.ARGUMENTS + 1);
  }

  private StepEmitter(ClassFile owner, CodeWriter out, Outline outline) {
    super(owner, out, outline, storesFrom(outline, Program.SCALARS));
    firstPort = 1;
    linker = null;
    locals.reserve(firstPort + Port.ARGUMENTS);
  }

  /** Emits the whole {@code run} method of a kernel whose program is direct. */
  static void emitDirect(ClassFile owner, CodeWriter out, Step step) {
    StepEmitter emitter = new StepEmitter(owner, out, new Outline(step));
    emitter.emit();
    emitter.returnResult();
  }

  /** Emits all but the method's return. */
  void emit() {
    for (int i = 0; i < outline.size(); i++) {
      Line line = outline.line(i);
      if (!(line instanceof Line.Compute) && !outline.isConstant(i)) {
        fetchArraysOf(line);
      }
    }
    emitLines();
  }

  private void returnResult() {
    if (result == NONE) {
      out.push(0);
    } else {
      push(result);
    }
    if (check != NONE) {
      Label finite = new Label();
      push(check);
      out.jumpIfFinite(finite);
      ClassFile.loadReferences(code, 0, 1 + Port.ARGUMENTS);
      code.visitMethodInsn(INVOKEVIRTUAL, owner.name, "redo", "(" + PORTS + ")V", false);
      code.visitLabel(finite);
    }
    out.widen();
    owner.end(code, DRETURN);
  }

  private void fetchArraysOf(Line line) {
    String reals = out.arrayType();
    if (line instanceof Line.Load load) {
      fetch(load.array(), "[" + typeOf(load.element()).getDescriptor());
    } else if (line instanceof Line.Store store) {
      fetch(store.array(), "[" + typeOf(store.element()).getDescriptor());
    } else if (line instanceof Line.Clear clear) {
      fetch(clear.array(), reals);
    } else if (line instanceof Line.AddTo add) {
      fetch(add.array(), reals);
    } else if (line instanceof Line.Reduce reduce) {
      fetch(reduce.array(), reals);
    } else if (line instanceof Line.Copy copy) {
      fetch(copy.source(), reals);
      fetch(copy.target(), reals);
    } else if (line instanceof Line.Block block) {
      for (int argument : block.arguments()) {
        fetch(argument, reals);
      }
      fetch(block.result(), reals);
      fetch(Program.BLOCK_WORK, "[" + reals);
    }
  }

  private void fetch(int array, String type) {
    if (slotOfArray.containsKey(array) || isInLocals(array)) {
      return;
    }
    code.visitVarInsn(ALOAD, firstPort + Math.min(array, Port.ARGUMENTS));
    if (array >= Port.ARGUMENTS) {
      out.pushInt(array);
      code.visitInsn(AALOAD);
    }
    code.visitTypeInsn(CHECKCAST, type);
    int slot = locals.reserve(1);
    slotOfArray.put(array, slot);
    code.visitVarInsn(ASTORE, slot);
  }

  private boolean isInLocals(int array) {
    return linker == null && array == Program.SCALARS;
  }

  private Type typeOf(Element element) {
    return element == Element.REAL
        ? out.type
        : element == Element.INT ? Type.INT_TYPE : Type.LONG_TYPE;
  }

  @Override
  void load(Line line) {
    if (line instanceof Line.Load load) {
      pushElement(load.array(), load.at());
      code.visitInsn(typeOf(load.element()).getOpcode(IALOAD));
      return;
    }
    Line.Reduce reduce = (Line.Reduce) line;
    Reduction reduction = reduce.reduction();
    pushElement(reduce.array(), reduce.from());
    wholes().pushInt(reduce.count());
    String returned = reduction.isWhole() ? "I" : out.type.getDescriptor();
    callStatic(reduction.owner(), reduction.method(), "(" + out.arrayType() + "II)" + returned);
  }

  @Override
  void effect(int i) {
    Line line = outline.line(i);
    if (line instanceof Line.Store store) {
      store(store);
    } else if (line instanceof Line.Clear clear) {
      pushArray(clear.array());
      out.push(0);
      callStatic(Arrays.class, "fill", "(" + out.arrayType() + out.type.getDescriptor() + ")V");
    } else if (line instanceof Line.AddTo add) {
      pushElement(add.array(), add.at());
      code.visitInsn(DUP2);
      out.like(IALOAD);
      push(add.value());
      out.like(IADD);
      out.like(IASTORE);
    } else if (line instanceof Line.Assign assign) {
      pushFor(assign.variable(), assign.value());
      code.visitVarInsn(
          typeOf(assign.variable()).getOpcode(ISTORE), locals.slotOf(assign.variable()));
    } else if (line instanceof Line.Accumulate sum) {
      push(sum.variable());
      push(sum.value());
      out.like(IADD);
      out.local(ISTORE, locals.slotOf(sum.variable()));
    } else if (line instanceof Line.Copy copy) {
      pushElement(copy.source(), copy.from());
      pushElement(copy.target(), copy.to());
      wholes().pushInt(copy.count());
      callStatic(System.class, "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V");
    } else if (line instanceof Line.Block block) {
      callBlock(block);
    } else {
      control(i, line);
    }
  }

  private void store(Line.Store store) {
    if (!isInLocals(store.array())) {
      pushElement(store.array(), store.at());
      if (store.element() == Element.REAL) {
        push(store.value());
      } else {
        wholes().push(store.value(), store.element() == Element.LONG);
      }
      code.visitInsn(typeOf(store.element()).getOpcode(IASTORE));
    } else if (store.at().offset() == Program.RESULT) {
      result = store.value();
    } else {
      check = store.value();
    }
  }

  private void callBlock(Line.Block block) {
    for (int argument : block.arguments()) {
      pushArray(argument);
    }
    pushArray(block.result());
    pushArray(Program.BLOCK_WORK);
    wholes().pushInt(block.count());
    String array = out.arrayType();
    String descriptor = "(" + array.repeat(block.arguments().length + 1) + "[" + array + "I)V";
    callStatic(Objects.requireNonNull(block.op().blockOwner()), "block", descriptor);
  }

  private void callStatic(Class<?> holder, String method, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, Type.getInternalName(holder), method, descriptor, false);
  }

  private void control(int i, Line line) {
    if (line instanceof Line.Call call) {
      Objects.requireNonNull(linker).emitCall(owner, out, firstPort, call.step());
    } else if (line instanceof Line.Break exit) {
      jump(exit.condition(), true, open.element().end());
    } else if (line instanceof Line.End) {
      end(open.pop());
    } else {
      Open opened = new Open(i, new Label(), new Label());
      if (line instanceof Line.Loop loop) {
        beginLoop(loop, opened);
      } else if (line instanceof Line.If branch) {
        jump(branch.condition(), false, opened.end());
      } else {
        code.visitJumpInsn(GOTO, opened.end());
        end(open.pop());
      }
      open.push(opened);
    }
  }

  /** A descending loop steps before its body, so that no bound can make the index overflow. */
  private void beginLoop(Line.Loop loop, Open opened) {
    boolean descends = loop.order() == Line.Order.DESCENDING;
    int index = locals.assign(opened.line(), 1);
    wholes().pushInt(descends ? loop.to() : loop.from());
    code.visitVarInsn(ISTORE, index);
    code.visitLabel(opened.start());
    code.visitVarInsn(ILOAD, index);
    wholes().pushInt(descends ? loop.from() : loop.to());
    code.visitJumpInsn(descends ? IF_ICMPLE : IF_ICMPGE, opened.end());
    if (descends) {
      code.visitIincInsn(index, -1);
    }
  }

  private void end(Open ended) {
    if (outline.line(ended.line()) instanceof Line.Loop loop) {
      if (loop.order() != Line.Order.DESCENDING) {
        code.visitIincInsn(locals.slotOf(ended.line()), 1);
      }
      code.visitJumpInsn(GOTO, ended.start());
    }
    code.visitLabel(ended.end());
  }

  private void pushArray(int array) {
    code.visitVarInsn(ALOAD, Objects.requireNonNull(slotOfArray.get(array)));
  }

  /** Pushes an array and an index. */
  private void pushElement(int array, Address at) {
    pushArray(array);
    if (at.isFixed()) {
      out.pushInt(at.offset());
      return;
    }
    if (at.index() != NONE) {
      wholes().pushInt(at.index());
      if (at.stride() != 1) {
        out.pushInt(at.stride());
        code.visitInsn(IMUL);
      }
    }
    if (at.base() != NONE) {
      wholes().pushInt(at.base());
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
