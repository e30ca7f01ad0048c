package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.bytecode.DualEmitter.Inputs;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ProgramVerifier;
import io.github.dualjit.runtime.DualBase;
import io.github.dualjit.runtime.DualKernels;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the class of a dual: a field for the value and for each partial, and the code for them.
 */
public final class DualWriter {
  /** The sizes of a dual's arguments. */
  public record Shape(int variables, int partials, boolean hasParameters, boolean single) {}

  /** Stands for the value where a partial's index is expected. */
  static final int VALUE = -1;

  private final Shape shape;
  private final ClassFile file;

  private DualWriter(Emission emission, Shape shape) {
    this.shape = shape;
    file = new ClassFile(emission, "Dual", DualBase.class, DualKernels.class);
    file.addFactory("blank", DualBase.class);
    for (int i = VALUE; i < shape.partials(); i++) {
      file.addField(fieldName(i), CodeWriter.typeOf(shape.single()));
    }
    addGetters();
    addPartialGetter();
    addAssign();
  }

  /**
   * A dual that runs the programs itself where they fit in a method, and else calls the kernels.
   */
  public static Dual dual(
      Emission emission,
      Shape shape,
      DualKernels kernels,
      @Nullable Program seeded,
      @Nullable Program unit) {
    // The longest method is tried first, and each failure gives one up.
    for (int skipped = 0; ; skipped++) {
      DualWriter writer = new DualWriter(emission, shape);
      try {
        if (skipped < 1 && seeded != null && seeded.isDirect()) {
          writer.addChained(seeded);
        }
        if (skipped < 2 && seeded != null && seeded.isDirect()) {
          writer.addFromArrays(seeded, Inputs.POINT_AND_SEEDS, 2);
        }
        if (skipped < 3 && unit != null && unit.isDirect()) {
          writer.addFromArrays(unit, Inputs.POINT, 1);
        }
      } catch (MethodTooLong e) {
        continue;
      }
      return (Dual) writer.file.instantiate(kernels);
    }
  }

  private static String fieldName(int partial) {
    return partial == VALUE ? "value" : "partial" + partial;
  }

  static void field(CodeWriter out, ClassFile owner, int opcode, int partial) {
    out.code.visitFieldInsn(opcode, owner.name, fieldName(partial), out.type.getDescriptor());
  }

  private CodeWriter method(int access, String name, String descriptor) {
    return new CodeWriter(file.method(access, name, descriptor), shape.single());
  }

  private void addFromArrays(Program program, Inputs inputs, int arrays) {
    String descriptor = "(" + (shape.single() ? "[F" : "[D").repeat(arrays) + ")V";
    emitter(method(ACC_PUBLIC, "evaluate", descriptor), program, inputs)
        .emit(file.parent, "evaluate", descriptor);
  }

  private void addChained(Program program) {
    String descriptor = "(" + Type.getDescriptor(Dual[].class) + ")V";
    emitter(method(ACC_PUBLIC, "evaluate", descriptor), program, Inputs.OWN_DUALS)
        .emit(file.name, "evaluateAny", descriptor);
    emitter(method(ACC_PRIVATE, "evaluateAny", descriptor), program, Inputs.ANY_DUALS)
        .emit(file.parent, "evaluate", descriptor);
  }

  private DualEmitter emitter(CodeWriter out, Program program, Inputs inputs) {
    assert ProgramVerifier.verify(program.steps());
    return new DualEmitter(file, out, new Outline(program.steps().get(0)), inputs, shape);
  }

  private void addGetters() {
    CodeWriter size = method(ACC_PUBLIC, "size", "()I");
    size.pushInt(shape.partials());
    file.endFixed(size.code, IRETURN);
    CodeWriter value = method(ACC_PUBLIC, "value", "()D");
    read(value, VALUE);
    file.endFixed(value.code, DRETURN);
  }

  private void read(CodeWriter out, int partial) {
    out.code.visitVarInsn(ALOAD, 0);
    field(out, file, GETFIELD, partial);
    out.widen();
  }

  private void addPartialGetter() {
    CodeWriter out = method(ACC_PUBLIC, "partial", "(I)D");
    MethodVisitor code = out.code;
    Label outside = new Label();
    Label[] cases = new Label[shape.partials()];
    for (int i = 0; i < cases.length; i++) {
      cases[i] = new Label();
    }
    if (cases.length > 0) {
      code.visitVarInsn(ILOAD, 1);
      code.visitTableSwitchInsn(0, cases.length - 1, outside, cases);
    }
    for (int i = 0; i < cases.length; i++) {
      code.visitLabel(cases[i]);
      read(out, i);
      code.visitInsn(DRETURN);
    }
    code.visitLabel(outside);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ILOAD, 1);
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        file.name,
        "noSuchPartial",
        "(I)Ljava/lang/IllegalArgumentException;",
        false);
    file.endFixed(code, ATHROW);
  }

  private void addAssign() {
    CodeWriter out = method(ACC_PROTECTED, "assign", "(D[D)V");
    for (int i = VALUE; i < shape.partials(); i++) {
      out.code.visitVarInsn(ALOAD, 0);
      if (i == VALUE) {
        out.code.visitVarInsn(DLOAD, 1);
      } else {
        out.code.visitVarInsn(ALOAD, 3);
        out.pushInt(i);
        out.code.visitInsn(DALOAD);
      }
      out.narrow();
      field(out, file, PUTFIELD, i);
    }
    file.endFixed(out.code, RETURN);
  }
}
