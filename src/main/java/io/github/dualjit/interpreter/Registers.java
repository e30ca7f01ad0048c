package io.github.dualjit.interpreter;

import io.github.dualjit.program.Address;
import io.github.dualjit.program.Program;

/**
 * The interpreter's memory for one call at a time. Reals are doubles in either precision: rounding
 * the double result of + - * / or sqrt to float gives exactly the float result.
 */
final class Registers {
  /** The whole register that is never written. */
  static final int ZERO = 0;

  /** How many of each kind of register a tape uses. */
  record Counts(int scalars, int realStrips, int wholeStrips, int positionStrips, int arguments) {
    static final Counts LEAST = ofScalars(1);

    static Counts ofScalars(int count) {
      return new Counts(count, 0, 0, 0, 0);
    }

    Counts max(Counts other) {
      return new Counts(
          Math.max(scalars, other.scalars),
          Math.max(realStrips, other.realStrips),
          Math.max(wholeStrips, other.wholeStrips),
          Math.max(positionStrips, other.positionStrips),
          Math.max(arguments, other.arguments));
    }

    boolean cover(Counts other) {
      return scalars >= other.scalars
          && realStrips >= other.realStrips
          && wholeStrips >= other.wholeStrips
          && positionStrips >= other.positionStrips
          && arguments >= other.arguments;
    }
  }

  final double[] reals;
  final long[] wholes;
  // Each strip is an array of its own, since C2 vectorizes only loops that index every array alike.
  final double[][] realStrips;
  final long[][] wholeStrips;
  final int[][] positionStrips;

  /** For a call on one lane of a strip. */
  final double[] arguments;

  private final Counts counts;

  private Registers(Counts counts) {
    this.counts = counts;
    reals = new double[counts.scalars()];
    wholes = new long[counts.scalars()];
    realStrips = new double[counts.realStrips()][StripLoop.WIDTH];
    wholeStrips = new long[counts.wholeStrips()][StripLoop.WIDTH];
    positionStrips = new int[counts.positionStrips()][StripLoop.WIDTH];
    arguments = new double[counts.arguments()];
  }

  /** The registers of a set of arrays, which several tapes may use in turn. */
  static Registers of(Object[] arrays, Counts needed) {
    Registers known = (Registers) arrays[Program.REGISTERS];
    if (known == null || !known.counts.cover(needed)) {
      known = new Registers(known == null ? needed : needed.max(known.counts));
      arrays[Program.REGISTERS] = known;
    }
    return known;
  }

  /** The index at an address that names registers rather than lines. */
  int index(Address at) {
    return at.offset() + (int) wholes[at.base()] + at.stride() * (int) wholes[at.index()];
  }
}
