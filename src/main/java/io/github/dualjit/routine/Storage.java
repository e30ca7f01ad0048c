package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array that a routine reads or writes, equal only to itself. Different ones never overlap.
 * Unless it {@link #isDerivative} or {@link #isMutable}, each entry is stored once after its {@link
 * Command.Allocate}, and is not read until all has been added into it.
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

  /** Of bound data, the dimension that is stored innermost if that is not the last; else none. */
  public final int innermost;

  /** Whether its entries may be read, stored and added into in any order. */
  public final boolean isMutable;

  private final Map<Integer, Storage> turned = new HashMap<>(0);
  private @Nullable Storage past;
  private @Nullable Storage present;

  private Storage(
      String name,
      Kind kind,
      int[] dimensions,
      int array,
      int offset,
      boolean isDerivative,
      boolean isMutable,
      int innermost) {
    this.name = name;
    this.kind = kind;
    this.dimensions = dimensions;
    this.array = array;
    this.offset = offset;
    this.isDerivative = isDerivative;
    this.isMutable = isMutable;
    this.innermost = innermost;
  }

  public static Storage of(String name, Kind kind, int... dimensions) {
    return new Storage(name, kind, dimensions, NONE, NONE, false, false, NONE);
  }

  public static Storage mutable(String name, Kind kind, int... dimensions) {
    return new Storage(name, kind, dimensions, NONE, NONE, false, true, NONE);
  }

  public static Storage view(String name, int array, int offset, int... dimensions) {
    return new Storage(name, Kind.VIEW, dimensions, array, offset, false, false, NONE);
  }

  /** Scratch memory of this shape, for derivatives. */
  public Storage shadow(String suffix) {
    return new Storage(name + suffix, Kind.SCRATCH, dimensions, NONE, NONE, true, isMutable, NONE);
  }

  /** A view of this shape in another array, for derivatives. */
  public Storage shadow(String suffix, int other, int start) {
    return new Storage(name + suffix, Kind.VIEW, dimensions, other, start, true, false, NONE);
  }

  /** An array like this one, but for its dimensions. */
  public Storage reshaped(int... others) {
    return new Storage(name, kind, others, array, offset, isDerivative, isMutable, innermost);
  }

  /** A copy of bound data in which neighbours along this dimension are neighbours in memory. */
  public Storage turned(int dimension) {
    if (dimension == dimensions.length - 1) {
      return this;
    }
    turned.putIfAbsent(
        dimension, new Storage(name, kind, dimensions, array, offset, false, false, dimension));
    return turned.get(dimension);
  }

  /**
   * A second name for a mutable array, under which mirrors undo its writes. If nothing reads it
   * under that name, they can be pruned.
   */
  public Storage past() {
    if (past == null) {
      past = reshaped(dimensions);
      past.present = this;
    }
    return past;
  }

  /** The array of which it is the {@link #past}, or else itself. */
  public Storage present() {
    return present == null ? this : present;
  }

  public boolean isPast() {
    return present != null;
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
