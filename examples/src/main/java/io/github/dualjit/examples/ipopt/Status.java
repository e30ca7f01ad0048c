package io.github.dualjit.examples.ipopt;

/** How a solve ended: Ipopt's {@code ApplicationReturnStatus}. */
enum Status {
  SOLVE_SUCCEEDED(0),
  SOLVED_TO_ACCEPTABLE_LEVEL(1),
  INFEASIBLE_PROBLEM_DETECTED(2),
  SEARCH_DIRECTION_BECOMES_TOO_SMALL(3),
  DIVERGING_ITERATES(4),
  USER_REQUESTED_STOP(5),
  /** The solution of a problem with as many equations as variables. */
  FEASIBLE_POINT_FOUND(6),
  MAXIMUM_ITERATIONS_EXCEEDED(-1),
  RESTORATION_FAILED(-2),
  ERROR_IN_STEP_COMPUTATION(-3),
  MAXIMUM_CPU_TIME_EXCEEDED(-4),
  MAXIMUM_WALL_TIME_EXCEEDED(-5),
  NOT_ENOUGH_DEGREES_OF_FREEDOM(-10),
  INVALID_PROBLEM_DEFINITION(-11),
  INVALID_OPTION(-12),
  INVALID_NUMBER_DETECTED(-13),
  UNRECOVERABLE_EXCEPTION(-100),
  NON_IPOPT_EXCEPTION_THROWN(-101),
  INSUFFICIENT_MEMORY(-102),
  INTERNAL_ERROR(-199);

  private final int code;

  Status(int code) {
    this.code = code;
  }

  static Status of(int code) {
    for (Status status : values()) {
      if (status.code == code) {
        return status;
      }
    }
    throw new IllegalStateException("Ipopt ended with the unknown status " + code);
  }

  boolean isSolved() {
    return this == SOLVE_SUCCEEDED
        || this == SOLVED_TO_ACCEPTABLE_LEVEL
        || this == FEASIBLE_POINT_FOUND;
  }
}
