package io.github.dualjit.reader.classes;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Collects the instructions of one method. */
final class CodeParser extends MethodVisitor {
  private record Protected(Label start, Label end, Label handler, @Nullable String type) {}

  private final List<Bytecode> code = new ArrayList<>();
  private final Map<Label, Integer> positions = new HashMap<>();
  private final Map<Bytecode, List<Label>> jumps = new HashMap<>();
  private final List<Protected> blocks = new ArrayList<>();
  private int line;
  private int locals;
  private int stack;

  CodeParser() {
    super(ASM9);
  }

  MethodCode result() {
    for (Map.Entry<Bytecode, List<Label>> jump : jumps.entrySet()) {
      jump.getKey().targets = new int[jump.getValue().size()];
      for (int i = 0; i < jump.getValue().size(); i++) {
        jump.getKey().targets[i] = positionOf(jump.getValue().get(i));
      }
    }
    List<MethodCode.Handler> handlers = new ArrayList<>();
    for (Protected block : blocks) {
      handlers.add(
          new MethodCode.Handler(
              positionOf(block.start),
              positionOf(block.end),
              positionOf(block.handler),
              block.type));
    }
    return new MethodCode(code.toArray(new Bytecode[0]), handlers, locals, stack);
  }

  private int positionOf(Label label) {
    return Objects.requireNonNull(positions.get(label));
  }

  private Bytecode add(int opcode, int number, @Nullable Object operand) {
    code.add(new Bytecode(opcode, number, operand, line));
    return code.get(code.size() - 1);
  }

  @Override
  public void visitInsn(int opcode) {
    add(opcode, 0, null);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    add(opcode, operand, null);
  }

  @Override
  public void visitVarInsn(int opcode, int local) {
    add(opcode, local, null);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    add(opcode, 0, type);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    add(opcode, 0, new Bytecode.Member(owner, name, descriptor));
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    add(opcode, 0, new Bytecode.Member(owner, name, descriptor));
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    add(INVOKEDYNAMIC, 0, new Bytecode.Site(name, descriptor, bootstrap, List.of(arguments)));
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    jumps.put(add(opcode, 0, null), List.of(label));
  }

  @Override
  public void visitLabel(Label label) {
    positions.put(label, code.size());
  }

  @Override
  public void visitLdcInsn(Object value) {
    add(LDC, 0, value);
  }

  @Override
  public void visitIincInsn(int local, int increment) {
    add(IINC, local, increment);
  }

  @Override
  public void visitTableSwitchInsn(int least, int greatest, Label otherwise, Label... labels) {
    visitLookupSwitchInsn(otherwise, IntStream.rangeClosed(least, greatest).toArray(), labels);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
    List<Label> all = new ArrayList<>(List.of(labels));
    all.add(otherwise);
    jumps.put(add(LOOKUPSWITCH, 0, keys), all);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    add(MULTIANEWARRAY, dimensions, descriptor);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    blocks.add(new Protected(start, end, handler, type));
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
  }

  @Override
  public void visitMaxs(int mostStack, int mostLocals) {
    stack = mostStack;
    locals = mostLocals;
  }
}
