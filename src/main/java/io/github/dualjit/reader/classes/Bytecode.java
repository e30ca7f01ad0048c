package io.github.dualjit.reader.classes;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;

/** One instruction. Jumps name instructions by their position in the method. */
public final class Bytecode {
  public final int opcode;

  /** A local, a constant or a count of dimensions. */
  public final int number;

  /**
   * A constant, a type's name, an increment, a {@link Member}, a {@link Site} or a switch's keys.
   */
  public final @Nullable Object operand;

  public final int line;

  /** Where it jumps. A switch has its default last. */
  public int[] targets = {};

  /** What the reader has resolved its operand to. */
  public @Nullable Object resolved;

  Bytecode(int opcode, int number, @Nullable Object operand, int line) {
    this.opcode = opcode;
    this.number = number;
    this.operand = operand;
    this.line = line;
  }

  /** A field or a method, by the names in a class file. */
  public record Member(String owner, String name, String descriptor) {}

  /** An {@code invokedynamic}. */
  public record Site(String name, String descriptor, Handle bootstrap, List<Object> arguments) {}

  public <T> T operand(Class<T> type) {
    return type.cast(Objects.requireNonNull(operand));
  }

  public boolean returns() {
    return opcode >= IRETURN && opcode <= RETURN;
  }

  boolean goesOn() {
    return !returns()
        && opcode != GOTO
        && opcode != ATHROW
        && opcode != TABLESWITCH
        && opcode != LOOKUPSWITCH;
  }
}
