package io.github.dualjit.runtime;

/** Runs some steps of a program. Its arrays of numbers are all double or all float. */
public abstract class Part {
  protected Part() {}

  /** Runs on the five ports and a set of scratch arrays; {@code rows} matters only in a batch. */
  public abstract void steps(
      Object x, Object v, Object a, Object b, Object parameters, Object[] arrays, int rows);

  /** Links a program that fills several classes, which cannot name each other. */
  public static void runAll(
      Part[] parts,
      Object x,
      Object v,
      Object a,
      Object b,
      Object parameters,
      Object[] arrays,
      int rows) {
    for (Part part : parts) {
      part.steps(x, v, a, b, parameters, arrays, rows);
    }
  }
}
