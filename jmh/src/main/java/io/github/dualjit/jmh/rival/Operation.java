package io.github.dualjit.jmh.rival;

/** The single operations that dual numbers are timed on. */
public enum Operation {
  PRODUCT("x*y"),
  QUOTIENT("x/y"),
  SCALE("a*x"),
  SQUARE("x^2");

  private final String formula;

  Operation(String formula) {
    this.formula = formula;
  }

  /** Returns the text, in which {@code a} is a plain number. */
  public String formula() {
    return formula;
  }
}
