package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;

import io.github.dualjit.math.Adder;
import io.github.dualjit.math.Sums;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * The {@link Adder} that keeps its strands in vectors. All kernels share it, so it warms up once.
 */
public final class VectorSums {
  public static final Adder ADDER = define();

  // The locals of its methods.
  private static final int TERMS = 1;
  private static final int INDEX = 2;
  private static final int END = 3;
  private static final int FACTORS = 4;
  private static final int SHIFT = 5;
  private static final int TOTALS = 6;

  private VectorSums() {}

  private static Adder define() {
    ClassFile file = new ClassFile(Emission.PLAIN, "Adder", Adder.class);
    addStrands(file, false, false);
    addStrands(file, true, false);
    addStrands(file, false, true);
    return (Adder) file.instantiate();
  }

  private static void addStrands(ClassFile file, boolean single, boolean hasFactors) {
    String number = CodeWriter.typeOf(single).getDescriptor();
    String arguments = "[" + number + "II" + (hasFactors ? "[" + number + "I" : "");
    MethodVisitor code = file.method(ACC_PROTECTED, "strands", "(" + arguments + ")" + number);
    CodeWriter out = new CodeWriter(code, single);
    int strandBits = Sums.STRANDS * (single ? Float.SIZE : Double.SIZE);
    VectorWriter vectors = new VectorWriter(out, Math.min(VectorApi.BITS, strandBits));
    int count = Sums.STRANDS / vectors.lanes;
    for (int k = 0; k < count; k++) {
      vectors.push(-0.0);
      code.visitVarInsn(ASTORE, TOTALS + k);
    }
    Label start = new Label();
    code.visitLabel(start);
    // C2 does not know the class of a vector that a loop carries, so that is never a receiver.
    for (int k = 0; k < count; k++) {
      pushPlace(out, vectors, TERMS, k);
      vectors.load();
      if (hasFactors) {
        pushPlace(out, vectors, FACTORS, k);
        code.visitVarInsn(ILOAD, SHIFT);
        code.visitInsn(IADD);
        vectors.load();
        vectors.apply("mul", 2);
      }
      code.visitVarInsn(ALOAD, TOTALS + k);
      vectors.apply("add", 2);
      code.visitVarInsn(ASTORE, TOTALS + k);
    }
    code.visitIincInsn(INDEX, Sums.STRANDS);
    code.visitVarInsn(ILOAD, INDEX);
    code.visitVarInsn(ILOAD, END);
    code.visitJumpInsn(IF_ICMPLT, start);
    addInPairs(out, vectors, 0, Sums.STRANDS);
    file.endFixed(code, out.type.getOpcode(IRETURN));
  }

  /** Pushes what loads a vector of this round from an array. */
  private static void pushPlace(CodeWriter out, VectorWriter vectors, int array, int vector) {
    vectors.pushSpecies();
    out.code.visitVarInsn(ALOAD, array);
    out.code.visitVarInsn(ILOAD, INDEX);
    out.pushInt(vector * vectors.lanes);
    out.code.visitInsn(IADD);
  }

  private static void addInPairs(CodeWriter out, VectorWriter vectors, int first, int count) {
    if (count == 1) {
      out.code.visitVarInsn(ALOAD, TOTALS + first / vectors.lanes);
      vectors.lane(first % vectors.lanes);
      return;
    }
    addInPairs(out, vectors, first, count / 2);
    addInPairs(out, vectors, first + count / 2, count / 2);
    out.like(IADD);
  }
}
