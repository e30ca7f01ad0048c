package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;
import java.util.HashMap;
import java.util.List;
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

  /**
   * What an array stands for if its accesses name a Java array themselves. Its subscripts are a row
   * of {@code array}, or -1 for {@code spare} if there is one, and a place in that.
   */
  public record Either(Storage array, @Nullable Storage spare) {}

  /** How the entries lie in memory. */
  private record Layout(int innermost, boolean hasRows, @Nullable Either either) {}

  private static final Layout ROW_MAJOR = new Layout(NONE, false, null);

  public final String name;
  public final Kind kind;

  /** A whole node for each dimension. Of a view, the first may be none. */
  public final int[] dimensions;

  /** The number of a view's array, and the node of its offset there. */
  public final int array;

  public final int offset;

  /** Whether no value depends on it, so that additions into it may come in any order. */
  public final boolean isDerivative;

  /** Whether its entries may be read, stored and added into in any order. */
  public final boolean isMutable;

  private final Layout layout;
  private final Map<List<Integer>, Storage> copies = new HashMap<>(0);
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
      Layout layout) {
    this.name = name;
    this.kind = kind;
    this.dimensions = dimensions;
    this.array = array;
    this.offset = offset;
    this.isDerivative = isDerivative;
    this.isMutable = isMutable;
    this.layout = layout;
  }

  public static Storage of(String name, Kind kind, int... dimensions) {
    return new Storage(name, kind, dimensions, NONE, NONE, false, false, ROW_MAJOR);
  }

  public static Storage mutable(String name, Kind kind, int... dimensions) {
    return new Storage(name, kind, dimensions, NONE, NONE, false, true, ROW_MAJOR);
  }

  public static Storage view(String name, int array, int offset, int... dimensions) {
    return new Storage(name, Kind.VIEW, dimensions, array, offset, false, false, ROW_MAJOR);
  }

  /** Scratch memory of this shape, for derivatives. */
  public Storage shadow(String suffix) {
    return new Storage(
        name + suffix, Kind.SCRATCH, dimensions, NONE, NONE, true, isMutable, ROW_MAJOR);
  }

  /** A view of this shape in another array, for derivatives. */
  public Storage shadow(String suffix, int other, int start) {
    return new Storage(name + suffix, Kind.VIEW, dimensions, other, start, true, false, ROW_MAJOR);
  }

  /** An array like this one, but for its dimensions. */
  public Storage reshaped(int... others) {
    return laidOut(layout, others);
  }

  private Storage laidOut(Layout other, int... shape) {
    return new Storage(name, kind, shape, array, offset, isDerivative, isMutable, other);
  }

  /** An array like this one that {@link #hasRows}. */
  public Storage inRows(int... shape) {
    return laidOut(new Layout(NONE, true, null), shape);
  }

  /** This array or a buffer, whichever each access says. */
  public Storage or(@Nullable Storage spare) {
    return laidOut(new Layout(NONE, false, new Either(this, spare)), NONE, NONE);
  }

  /** A copy of bound data in which neighbours along this dimension are neighbours in memory. */
  public Storage turned(int dimension) {
    if (dimension == dimensions.length - 1) {
      return this;
    }
    List<Integer> key = List.of(dimension);
    copies.putIfAbsent(key, laidOut(new Layout(dimension, false, null), dimensions));
    return copies.get(key);
  }

  /**
   * A copy of bound data that is cut along one dimension into rows of {@code width} entries. Its
   * subscripts are the tile, the other dimensions' in order, and the place in the row.
   */
  public Storage tiled(int dimension, int width, Wholes wholes) {
    int[] shape = new int[dimensions.length + 1];
    shape[0] = wholes.divideUp(dimensions[dimension], width);
    for (int i = 0, place = 1; i < dimensions.length; i++) {
      if (i != dimension) {
        shape[place++] = dimensions[i];
      }
    }
    shape[dimensions.length] = wholes.of(width);
    List<Integer> key = List.of(dimension, width);
    copies.putIfAbsent(key, laidOut(new Layout(dimension, true, null), shape));
    return copies.get(key);
  }

  /** Of a copy of bound data, the dimension that it holds innermost; else none. */
  public int innermost() {
    return layout.innermost;
  }

  /** Whether each long run of its last dimension is a Java array of its own. */
  public boolean hasRows() {
    return layout.hasRows;
  }

  public @Nullable Either either() {
    return layout.either;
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
