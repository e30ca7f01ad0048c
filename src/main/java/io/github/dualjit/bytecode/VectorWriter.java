package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.SWAP;

import org.objectweb.asm.MethodVisitor;

/**
 * Emits calls of the Vector API for one species. It has only exact operations on single lanes,
 * whose bits are the same before and after HotSpot compiles them.
 */
final class VectorWriter {
  private static final String SPECIES = "L" + VectorApi.PACKAGE + "VectorSpecies;";
  private static final String ANY = "L" + VectorApi.PACKAGE + "Vector;";
  private static final String MASK_CLASS = VectorApi.PACKAGE + "VectorMask";
  private static final String MASK = "L" + MASK_CLASS + ";";
  private static final String OPERATORS = VectorApi.PACKAGE + "VectorOperators";
  private static final String COMPARISON = "L" + OPERATORS + "$Comparison;";

  final int lanes;

  private final CodeWriter out;
  private final MethodVisitor code;
  private final String owner;
  private final String own;
  private final int bits;

  VectorWriter(CodeWriter out, int bits) {
    this.out = out;
    this.bits = bits;
    code = out.code;
    owner = VectorApi.PACKAGE + (out.single ? "FloatVector" : "DoubleVector");
    own = "L" + owner + ";";
    lanes = bits / (out.single ? Float.SIZE : Double.SIZE);
  }

  /** What {@link #load} and {@link #broadcast} find under their operands. */
  void pushSpecies() {
    code.visitFieldInsn(GETSTATIC, owner, "SPECIES_" + bits, SPECIES);
  }

  /** Takes the species, an array and an index. */
  void load() {
    String descriptor = "(" + SPECIES + out.arrayType() + "I)" + own;
    code.visitMethodInsn(INVOKESTATIC, owner, "fromArray", descriptor, false);
  }

  /** Takes a vector, an array and an index. */
  void store() {
    call("intoArray", out.arrayType() + "I", "V");
  }

  /** Takes the species and a number. */
  void broadcast() {
    String descriptor = "(" + SPECIES + out.type.getDescriptor() + ")" + own;
    code.visitMethodInsn(INVOKESTATIC, owner, "broadcast", descriptor, false);
  }

  void push(double constant) {
    pushSpecies();
    out.push(constant);
    broadcast();
  }

  /** Takes this many vectors. */
  void apply(String method, int arity) {
    call(method, ANY.repeat(arity - 1), own);
  }

  /** Takes two vectors, and gives a mask. */
  void compare(String comparison) {
    code.visitFieldInsn(GETSTATIC, OPERATORS, comparison, COMPARISON);
    code.visitInsn(SWAP);
    call("compare", COMPARISON + ANY, MASK);
  }

  /** Takes this many masks. */
  void applyToMasks(String method, int arity) {
    code.visitMethodInsn(
        INVOKEVIRTUAL, MASK_CLASS, method, "(" + MASK.repeat(arity - 1) + ")" + MASK, false);
  }

  /** Takes the vector for where a mask is clear, that for where it is set, and the mask. */
  void blend() {
    call("blend", ANY + MASK, own);
  }

  /** Takes a vector, and gives a number. */
  void lane(int lane) {
    out.pushInt(lane);
    call("lane", "I", out.type.getDescriptor());
  }

  private void call(String method, String arguments, String result) {
    code.visitMethodInsn(INVOKEVIRTUAL, owner, method, "(" + arguments + ")" + result, false);
  }
}
