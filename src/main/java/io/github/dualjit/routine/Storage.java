package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;

/**
 * An array that a routine reads or writes, equal only to itself. Different ones never overlap.
 * Unless it {@link #isDerivative}, each entry is stored once after its {@link Command.Allocate},
 * and is not read until all has been added into it.
 */
public final class Storage {
  /** Where the entries are. */
  public enum Kind {
    /** Row-major from an offset, in an array that the kernel is called with. */
    VIEW,
    /** Bound real data. */
    DATA,
    /** Bound whole numbers. */
    INDEX,
    /** Real numbers in the kernel's own memory. */
    SCRATCH,
    /** Whole numbers in the kernel's own memory. */
    WHOLE_SCRATCH,
    /** A real number for each step of one strip of a loop, in the kernel's own memory. */
    BUFFER
  }

  public final String name;
  public final Kind kind;

  /** A whole node for each dimension. Of a view, the first may be none. */
  public final int[] dimensions;

  /** The number of a view's array, and the node of its offset there. */
  public final int array;

  public final int offset;

  /** Whether no value depends on it, so that additions into it may come in any order. */
  public final boolean isDerivative;

  private Storage(
      String name, Kind kind, int[] dimensions, int array, int offset, boolean isDerivative) {
    this.name = name;
    this.kind = kind;
    this.dimensions = dimensions;
    this.array = array;
    this.offset = offset;
    this.isDerivative = isDerivative;
  }

  public static Storage of(String name, Kind kind, int... dimensions) {
    return new Storage(name, kind, dimensions, NONE, NONE, false);
  }

  public static Storage view(String name, int array, int offset, int... dimensions) {
    return new Storage(name, Kind.VIEW, dimensions, array, offset, false);
  }

  /** Scratch memory of this shape, for derivatives. */
  public Storage shadow(String suffix) {
    return new Storage(name + suffix, Kind.SCRATCH, dimensions, NONE, NONE, true);
  }

  /** A view of this shape in another array, for derivatives. */
  public Storage shadow(String suffix, int otherArray, int otherOffset) {
    return new Storage(name + suffix, Kind.VIEW, dimensions, otherArray, otherOffset, true);
  }

  /** An array like this one, but for its dimensions. */
  public Storage reshaped(int... others) {
    return new Storage(name, kind, others, array, offset, isDerivative);
  }

  public boolean isWhole() {
    return kind == Kind.INDEX || kind == Kind.WHOLE_SCRATCH;
  }

  public boolean isScratch() {
    return kind == Kind.SCRATCH || kind == Kind.WHOLE_SCRATCH || kind == Kind.BUFFER;
  }

  public boolean isViewOf(Port port) {
    return array == port.number();
  }

  /** Whether no routine ever writes it. */
  public boolean isInput() {
    return kind == Kind.DATA
        || kind == Kind.INDEX
        || isViewOf(Port.POINT)
        || isViewOf(Port.VECTOR)
        || isViewOf(Port.PARAMETERS);
  }

  @Override
  public String toString() {
    return name;
  }
}
