package io.github.dualjit.binding;

import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.NumberText;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The copy of one bound array, row-major. Its arrays must never be changed. */
public final class DataArray {
  /** The length of the rows of an array that has none. */
  public static final int ANY = -1;

  private final int[] dimensions;
  private final double[] reals;
  private final int[] wholes;

  /** Takes over the arrays. One of the two holds the entries, and the other is empty. */
  public DataArray(int[] dimensions, double[] reals, int[] wholes) {
    this.dimensions = dimensions;
    this.reals = reals;
    this.wholes = wholes;
  }

  public int[] dimensions() {
    return dimensions;
  }

  public double[] reals() {
    return reals;
  }

  public int[] wholes() {
    return wholes;
  }

  /** The product, or 2^59 if that is less. */
  public static long entries(int[] dimensions) {
    double entries = 1;
    for (int dimension : dimensions) {
      entries = Math.min(entries * Math.max(0, dimension), 0x1p59);
    }
    return (long) entries;
  }

  /** Row-major, or -1 if there is no such entry. */
  static int positionOf(int[] subscripts, int[] dimensions) {
    int position = subscripts.length == dimensions.length ? 0 : -1;
    for (int i = 0; i < dimensions.length && position >= 0; i++) {
      position = subscripts[i] < dimensions[i] ? position * dimensions[i] + subscripts[i] : -1;
    }
    return position;
  }

  static int[] subscriptsOf(int position, int[] dimensions) {
    int[] subscripts = new int[dimensions.length];
    for (int i = subscripts.length - 1, rest = position; i >= 0; i--) {
      subscripts[i] = rest % dimensions[i];
      rest /= dimensions[i];
    }
    return subscripts;
  }

  /** As in "3 x 4". */
  public static String describe(int[] dimensions) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < dimensions.length && dimensions[i] != ANY; i++) {
      text.append(i == 0 ? "" : " x ").append(dimensions[i]);
    }
    return text.toString();
  }

  /** The dimensions that the first rows give a value. */
  static int[] measure(Declare input, Object value) {
    int[] dimensions = new int[input.dimensions().size()];
    if (value instanceof DataArray stored && stored.dimensions.length == dimensions.length) {
      return stored.dimensions;
    }
    Arrays.fill(dimensions, ANY);
    Object row = value;
    for (int depth = 0; depth < dimensions.length; depth++) {
      if (row == null || !fits(row.getClass(), dimensions.length - depth)) {
        throw wrongType(input, depth == 0 ? input.name() : "its first row", row, depth);
      }
      dimensions[depth] = Array.getLength(row);
      if (dimensions[depth] == 0) {
        break;
      }
      row = Array.get(row, 0);
    }
    return dimensions;
  }

  private static boolean fits(Class<?> type, int rank) {
    Class<?> element = type.getComponentType();
    if (element == null || rank > 1) {
      return element != null && (element == Object.class || fits(element, rank - 1));
    }
    return element == double.class
        || element == int.class
        || element == float.class
        || element == long.class;
  }

  private static ScriptFault wrongType(
      Declare input, String what, @Nullable Object row, int depth) {
    int rank = input.dimensions().size();
    String brackets = "[]".repeat(rank - depth);
    return new ScriptFault(
        input.place(),
        (Names.quote(input.name()) + " has " + rank + (rank == 1 ? " dimension" : " dimensions"))
            + (", so " + (depth == 0 ? "it" : what) + " must be a double" + brackets)
            + (" or an int" + brackets + ", but got " + typeOf(row)));
  }

  static String typeOf(@Nullable Object value) {
    return value == null ? "null" : value.getClass().getSimpleName();
  }

  /** Copies a value that has been measured, and found within the limits. */
  static DataArray copy(Declare input, Object value, int[] dimensions) {
    int entries = (int) entries(dimensions);
    boolean isWhole = input.role() == Role.INDEX;
    if (value instanceof DataArray stored) {
      if ((isWhole ? stored.wholes.length : stored.reals.length) != entries) {
        throw wrongType(input, input.name(), value, 0);
      }
      return stored;
    }
    DataArray copy =
        new DataArray(
            dimensions, new double[isWhole ? 0 : entries], new int[isWhole ? entries : 0]);
    copy.fill(input, value, new int[dimensions.length], 0, 0);
    return copy;
  }

  private void fill(Declare input, @Nullable Object row, int[] at, int depth, int rowNumber) {
    if (row == null || !fits(row.getClass(), dimensions.length - depth)) {
      throw wrongType(input, Names.entry(input.name(), Arrays.copyOf(at, depth)), row, depth);
    }
    int length = Array.getLength(row);
    if (length != dimensions[depth]) {
      throw new ScriptFault(
          input.place(),
          (Names.quote(input.name()) + " is ragged: ")
              + (Names.entry(input.name(), Arrays.copyOf(at, depth)) + " has length " + length)
              + (", but "
                  + Names.entry(input.name(), new int[depth])
                  + " has "
                  + dimensions[depth]));
    }
    int start = rowNumber * length;
    if (row instanceof Object[] rows) {
      for (at[depth] = 0; at[depth] < length; at[depth]++) {
        fill(input, rows[at[depth]], at, depth + 1, start + at[depth]);
      }
    } else if (input.role() == Role.INDEX ? row instanceof int[] : row instanceof double[]) {
      System.arraycopy(row, 0, row instanceof int[] ? wholes : reals, start, length);
    } else {
      for (int i = 0; i < length; i++) {
        double entry = entryOf(row, i);
        if (input.role() != Role.INDEX) {
          reals[start + i] = entry;
        } else if (entry == (int) entry) {
          wholes[start + i] = (int) entry;
        } else {
          at[depth] = i;
          throw notWhole(input, Names.entry(input.name(), at), entry);
        }
      }
    }
  }

  private static double entryOf(Object row, int i) {
    if (row instanceof double[] doubles) {
      return doubles[i];
    }
    if (row instanceof int[] ints) {
      return ints[i];
    }
    return row instanceof float[] floats ? floats[i] : (double) ((long[]) row)[i];
  }

  static ScriptFault notWhole(Declare input, String what, double value) {
    boolean isSize = input.role() == Role.SIZE;
    return new ScriptFault(
        input.place(),
        (Names.quote(input.name()) + (isSize ? " is a size" : " is index data"))
            + (", so it takes whole numbers from " + (isSize ? 0 : Integer.MIN_VALUE))
            + (" to " + Integer.MAX_VALUE + ", but " + what + " is " + NumberText.text(value)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataArray that
        && Arrays.equals(dimensions, that.dimensions)
        && Arrays.equals(reals, that.reals)
        && Arrays.equals(wholes, that.wholes);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(reals) + Arrays.hashCode(wholes);
  }
}
