package io.github.dualjit.program;

/** What an array holds. */
public enum Element {
  /** Doubles, or floats if the program is in single precision. */
  REAL,
  /** Whole numbers in an {@code int[]}. */
  INT,
  /** Whole numbers in a {@code long[]}. */
  LONG
}
