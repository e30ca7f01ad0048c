package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Adder;
import io.github.dualjit.math.Reals;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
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
  private final StepArrays arrays;
  private final Deque<Open> open = new ArrayDeque<>();
  private int result = NONE;
  private int check = NONE;

  /** Prepares a method whose ports begin at the local {@code firstPort}. */
  StepEmitter(ClassFile owner, CodeWriter out, Outline outline, int firstPort, StepLinker linker) {
    super(owner, out, outline, new BitSet());
    this.firstPort = firstPort;
    this.linker = linker;
    arrays = new StepArrays(this, firstPort);
    locals.reserve(firstPort + Port.ARGUMENTS + 1);
  }

  private StepEmitter(ClassFile owner, CodeWriter out, Outline outline) {
    super(owner, out, outline, storesFrom(outline, Program.SCALARS));
    firstPort = 1;
    linker = null;
    arrays = new StepArrays(this, firstPort);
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
      boolean isHeld = line instanceof Line.Store store && isInLocals(store.array());
      if (!(line instanceof Line.Compute) && !outline.isConstant(i) && !isHeld) {
        arrays.fetchFor(line);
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

  private boolean isInLocals(int array) {
    return linker == null && array == Program.SCALARS;
  }

  @Override
  void load(Line line) {
    if (line instanceof Line.Load load) {
      arrays.pushElement(load.array(), load.at());
      code.visitInsn(arrays.typeOf(load.element()).getOpcode(IALOAD));
      return;
    }
    if (line instanceof Line.Dot dot) {
      pushAdder();
      arrays.pushElement(dot.left(), dot.leftFrom());
      arrays.pushElement(dot.right(), dot.rightFrom());
      wholes().pushInt(dot.count());
      callAdder("dot", "([DI[DII)D");
      return;
    }
    Line.Reduce reduce = (Line.Reduce) line;
    Reduction reduction = reduce.reduction();
    if (reduction == Reduction.SUM && owner.emission.usesVectors()) {
      pushAdder();
      arrays.pushElement(reduce.array(), reduce.from());
      wholes().pushInt(reduce.count());
      callAdder("sum", "(" + out.arrayType() + "II)" + out.type.getDescriptor());
      return;
    }
    arrays.pushElement(reduce.array(), reduce.from());
    wholes().pushInt(reduce.count());
    String returned = reduction.isWhole() ? "I" : out.type.getDescriptor();
    callStatic(reduction.owner(), reduction.method(), "(" + out.arrayType() + "II)" + returned);
  }

  private void pushAdder() {
    owner.pushObject(
        code, owner.emission.usesVectors() ? VectorSums.ADDER : Adder.SCALAR, Adder.class);
  }

  private void callAdder(String method, String descriptor) {
    code.visitMethodInsn(
        INVOKEVIRTUAL, Type.getInternalName(Adder.class), method, descriptor, false);
  }

  @Override
  void effect(int i) {
    Line line = outline.line(i);
    if (line instanceof Line.Store store) {
      store(store);
    } else if (line instanceof Line.Clear clear) {
      clear(clear);
    } else if (line instanceof Line.AddTo add) {
      arrays.pushElement(add.array(), add.at());
      code.visitInsn(DUP2);
      out.like(IALOAD);
      add(add.value());
      out.like(IASTORE);
    } else if (line instanceof Line.Assign assign) {
      pushFor(assign.variable(), assign.value());
      code.visitVarInsn(
          typeOf(assign.variable()).getOpcode(ISTORE), locals.slotOf(assign.variable()));
    } else if (line instanceof Line.Accumulate sum) {
      push(sum.variable());
      add(sum.value());
      out.local(ISTORE, locals.slotOf(sum.variable()));
    } else if (line instanceof Line.Copy copy) {
      arrays.pushElement(copy.source(), copy.from());
      arrays.pushElement(copy.target(), copy.to());
      wholes().pushInt(copy.count());
      callStatic(System.class, "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V");
    } else if (line instanceof Line.Block block) {
      callBlock(block);
    } else {
      control(i, line);
    }
  }

  /** Adds a value to the one on the stack. C2 would not turn a negation into a subtraction. */
  private void add(int value) {
    boolean subtracts =
        locals.slotOf(value) == NONE
            && outline.line(value) instanceof Line.Compute compute
            && compute.op().instruction() == Instruction.NEGATE;
    push(subtracts ? outline.inputs(value)[0] : value);
    out.like(subtracts ? ISUB : IADD);
  }

  private void clear(Line.Clear clear) {
    arrays.push(clear.array());
    if (clear.isNested()) {
      callStatic(Reals.class, "clearRows", "([Ljava/lang/Object;)V");
    } else {
      out.push(0);
      callStatic(Arrays.class, "fill", "(" + out.arrayType() + out.type.getDescriptor() + ")V");
    }
  }

  private void store(Line.Store store) {
    if (!isInLocals(store.array())) {
      arrays.pushElement(store.array(), store.at());
      if (store.element() == Element.REAL) {
        push(store.value());
      } else {
        wholes().push(store.value(), store.element() == Element.LONG);
      }
      code.visitInsn(arrays.typeOf(store.element()).getOpcode(IASTORE));
    } else if (store.at().offset() == Program.RESULT) {
      result = store.value();
    } else {
      check = store.value();
    }
  }

  private void callBlock(Line.Block block) {
    for (int argument : block.arguments()) {
      arrays.push(argument);
    }
    arrays.push(block.result());
    arrays.push(Program.BLOCK_WORK);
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
    if (arrays.hasRowsToChoose(opened.line())) {
      wholes().pushInt(loop.from());
      wholes().pushInt(loop.to());
      code.visitJumpInsn(IF_ICMPGE, opened.end());
      arrays.chooseRows(opened.line());
    }
    int index = locals.assign(opened.line(), 1);
    wholes().pushInt(descends ? loop.to() : loop.from());
    code.visitVarInsn(ISTORE, index);
    if (loop.order() == Line.Order.INDEPENDENT && owner.emission.usesVectors()) {
      VectorLoop vectors = new VectorLoop(this, arrays, opened.line());
      if (vectors.isPossible(owner.emission.methodBytes())) {
        vectors.emit(index, loop.to());
      }
    }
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
      arrays.forgetRows();
    }
    code.visitLabel(ended.end());
  }
}
