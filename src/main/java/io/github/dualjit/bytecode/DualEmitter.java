package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.graph.Port;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Program;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;

/**
 * Emits one way to evaluate a dual, straight into its fields. No field is written until every input
 * has been read and the check has passed, so the dual may be its own input, and anything unusual
 * can be handed to a slower method with the same arguments.
 */
final class DualEmitter extends LineEmitter {
  /** Where the inputs come from. */
  enum Inputs {
    POINT,
    POINT_AND_SEEDS,
    /** Duals of this very class, whose fields can be read. */
    OWN_DUALS,
    /** Duals of any class. Each call site keeps its own profile, so HotSpot inlines the getters. */
    ANY_DUALS
  }

  private final Inputs inputs;
  private final DualWriter.Shape shape;
  private final Label unusual = new Label();
  private final List<Line.Store> stores = new ArrayList<>();
  private final int arguments;
  private int firstDual;
  private int parameters;
  private boolean clears;
  private int check = -1;

  DualEmitter(
      ClassFile owner, CodeWriter out, Outline outline, Inputs inputs, DualWriter.Shape shape) {
    super(owner, out, outline, storesFrom(outline, 0));
    this.inputs = inputs;
    this.shape = shape;
    arguments = inputs == Inputs.POINT_AND_SEEDS ? 2 : 1;
    locals.reserve(1 + arguments);
  }

  /** Emits the method, which falls back on {@code fallback} in {@code fallbackOwner}. */
  void emit(String fallbackOwner, String fallback, String descriptor) {
    checkArguments();
    emitLines();
    if (check >= 0) {
      Label finite = new Label();
      push(check);
      out.jumpIfFinite(finite);
      code.visitJumpInsn(GOTO, unusual);
      code.visitLabel(finite);
    }
    writeFields();
    code.visitInsn(RETURN);
    code.visitLabel(unusual);
    ClassFile.loadReferences(code, 0, 1 + arguments);
    code.visitMethodInsn(INVOKESPECIAL, fallbackOwner, fallback, descriptor, false);
    owner.end(code, RETURN);
  }

  private void checkArguments() {
    checkLength(1, shape.variables());
    if (inputs == Inputs.POINT_AND_SEEDS) {
      checkLength(2, shape.variables() * shape.partials());
    } else if (inputs != Inputs.POINT) {
      firstDual = locals.reserve(shape.variables());
      for (int v = 0; v < shape.variables(); v++) {
        checkDual(v);
      }
    }
    if (shape.hasParameters()) {
      parameters = locals.reserve(1);
      code.visitVarInsn(ALOAD, 0);
      code.visitMethodInsn(INVOKEVIRTUAL, owner.name, "parameters", "()Ljava/lang/Object;", false);
      code.visitTypeInsn(CHECKCAST, out.arrayType());
      code.visitVarInsn(ASTORE, parameters);
      code.visitVarInsn(ALOAD, parameters);
      code.visitJumpInsn(IFNULL, unusual);
    }
  }

  private void checkLength(int slot, int length) {
    code.visitVarInsn(ALOAD, slot);
    code.visitJumpInsn(IFNULL, unusual);
    code.visitVarInsn(ALOAD, slot);
    code.visitInsn(ARRAYLENGTH);
    out.pushInt(length);
    code.visitJumpInsn(IF_ICMPNE, unusual);
  }

  private void checkDual(int v) {
    String type = inputs == Inputs.OWN_DUALS ? owner.name : owner.parent;
    pushDual(v);
    code.visitTypeInsn(INSTANCEOF, type);
    code.visitJumpInsn(IFEQ, unusual);
    pushDual(v);
    code.visitTypeInsn(CHECKCAST, type);
    code.visitVarInsn(ASTORE, firstDual + v);
    if (inputs == Inputs.ANY_DUALS) {
      code.visitVarInsn(ALOAD, firstDual + v);
      code.visitMethodInsn(INVOKEVIRTUAL, type, "size", "()I", false);
      out.pushInt(shape.partials());
      code.visitJumpInsn(IF_ICMPNE, unusual);
    }
  }

  private void pushDual(int v) {
    code.visitVarInsn(ALOAD, 1);
    out.pushInt(v);
    code.visitInsn(AALOAD);
  }

  @Override
  void load(Line line) {
    Line.Load load = (Line.Load) line;
    boolean isValue = load.array() == Port.POINT.number();
    boolean isParameter = load.array() == Port.PARAMETERS.number();
    if (isParameter || inputs == Inputs.POINT || inputs == Inputs.POINT_AND_SEEDS) {
      code.visitVarInsn(ALOAD, isParameter ? parameters : isValue ? 1 : 2);
      out.pushInt(load.at().offset());
      out.like(IALOAD);
      return;
    }
    int partial = isValue ? DualWriter.VALUE : load.at().offset() % shape.partials();
    code.visitVarInsn(
        ALOAD, firstDual + (isValue ? load.at().offset() : load.at().offset() / shape.partials()));
    if (inputs == Inputs.OWN_DUALS) {
      field(GETFIELD, partial);
      return;
    }
    if (!isValue) {
      out.pushInt(partial);
    }
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        owner.parent,
        isValue ? "value" : "partial",
        isValue ? "()D" : "(I)D",
        false);
    out.narrow();
  }

  @Override
  void effect(int line) {
    if (!(outline.line(line) instanceof Line.Store store)) {
      clears = true;
    } else if (store.array() == Program.SCALARS && store.at().offset() == Program.CHECK) {
      check = store.value();
    } else {
      stores.add(store);
    }
  }

  private void writeFields() {
    for (Line.Store store : stores) {
      code.visitVarInsn(ALOAD, 0);
      push(store.value());
    }
    for (int i = 0; clears && i < shape.partials(); i++) {
      code.visitVarInsn(ALOAD, 0);
      out.push(0);
      field(PUTFIELD, i);
    }
    for (int i = stores.size() - 1; i >= 0; i--) {
      Line.Store store = stores.get(i);
      field(PUTFIELD, store.array() == Program.SCALARS ? DualWriter.VALUE : store.at().offset());
    }
  }

  private void field(int opcode, int partial) {
    DualWriter.field(out, owner, opcode, partial);
  }
}
