package io.github.dualjit.runtime;

/** Computes all that a kernel returns, on arrays that are known to be right. */
public interface Evaluator {
  /** Returns the value, if the kernel returns one. */
  double run(Object x, Object v, Object a, Object b, Object parameters);
}
