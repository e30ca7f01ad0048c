package io.github.dualjit.runtime;

/** Runs some steps of a program. Its arrays of reals are all double or all float. */
public abstract class Part {
  protected Part() {}

  /** Runs on the five ports and a set of scratch arrays, which is indexed by their numbers. */
  public abstract void steps(
      Object x, Object v, Object a, Object b, Object parameters, Object[] arrays);
}
