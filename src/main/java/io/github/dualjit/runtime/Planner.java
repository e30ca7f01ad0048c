package io.github.dualjit.runtime;

/**
 * Makes what a kernel's data decides.
 *
 * @param <T> the plan
 */
public interface Planner<T> {
  /** The plan for other inputs, which is the {@code current} one if they change nothing in it. */
  T plan(BoundInputs inputs, T current);
}
