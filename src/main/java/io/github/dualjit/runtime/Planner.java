package io.github.dualjit.runtime;

/** Makes what a structured kernel's data decides. */
public interface Planner {
  /** The plan for other inputs, which is the {@code current} one if they change nothing in it. */
  Plan plan(BoundInputs inputs, Plan current);
}
