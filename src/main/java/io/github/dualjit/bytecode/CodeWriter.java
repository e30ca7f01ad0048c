package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.D2F;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.SIPUSH;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Emits the instructions that differ between double and float. */
final class CodeWriter {
  final MethodVisitor code;
  final Type type;
  final boolean single;

  CodeWriter(MethodVisitor code, boolean single) {
    this.code = code;
    this.single = single;
    type = typeOf(single);
  }

  static Type typeOf(boolean single) {
    return single ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
  }

  String arrayType() {
    return single ? "[F" : "[D";
  }

  /** Emits the counterpart of an int instruction. */
  void like(int intOpcode) {
    code.visitInsn(type.getOpcode(intOpcode));
  }

  void local(int intOpcode, int slot) {
    code.visitVarInsn(type.getOpcode(intOpcode), slot);
  }

  void push(double value) {
    if (Double.doubleToRawLongBits(value) == 0 || value == 1) {
      code.visitInsn((single ? FCONST_0 : DCONST_0) + (int) value);
    } else if (single) {
      code.visitLdcInsn((float) value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  void pushInt(int value) {
    if (value >= -1 && value <= 5) {
      code.visitInsn(ICONST_0 + value);
    } else if (value == (short) value) {
      code.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  void duplicate() {
    code.visitInsn(single ? DUP : DUP2);
  }

  /** Compares two out. A NaN counts as the greater if {@code nanIsGreater}, else the less. */
  void compare(boolean nanIsGreater) {
    code.visitInsn(single ? (nanIsGreater ? FCMPG : FCMPL) : (nanIsGreater ? DCMPG : DCMPL));
  }

  void jumpIfFinite(Label target) {
    callMath("abs", 1);
    push(single ? Float.MAX_VALUE : Double.MAX_VALUE);
    compare(true);
    code.visitJumpInsn(IFLE, target);
  }

  void widen() {
    if (single) {
      code.visitInsn(F2D);
    }
  }

  void narrow() {
    if (single) {
      code.visitInsn(D2F);
    }
  }

  /** Calls a method of Math that has a form for each precision. */
  void callMath(String name, int arity) {
    String number = type.getDescriptor();
    code.visitMethodInsn(
        INVOKESTATIC, "java/lang/Math", name, "(" + number.repeat(arity) + ")" + number, false);
  }
}
