package io.github.dualjit.graph;

/** The arrays through which a program meets its caller, in the order of its arguments. */
public enum Port {
  /** The variables. */
  POINT,
  /** Seeds, weights, the vector of a product, or one row of a batch. */
  VECTOR,
  FIRST_OUTPUT,
  SECOND_OUTPUT,
  PARAMETERS,

  /** Not an argument: a real number or a condition that a routine's command defines. */
  REAL,
  /** Not an argument: a whole number that a routine's command defines. */
  WHOLE,
  /** Not an argument: a whole number that is known once data is bound. */
  SIZE;

  /** How many ports are arguments. */
  public static final int ARGUMENTS = 5;

  /** Its place among the arguments, which is also its number among a program's arrays. */
  @SuppressWarnings("EnumOrdinal") // never stored
  public int number() {
    return ordinal();
  }
}
