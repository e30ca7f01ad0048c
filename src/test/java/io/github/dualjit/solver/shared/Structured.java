package io.github.dualjit.solver.shared;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;

/** Structured models with known answers, for both adapters. None can be written out. */
public final class Structured {
  private static final int TERMS = 5000;

  /** The mean is 1, over more terms than the limit on nodes allows. */
  private static final String DATA = "param ones[n]\none = sum(i = 0..n-1, ones[i])/n\n";

  private Structured() {}

  /** The text may use {@code one}. */
  public static Model unbound(String text) {
    return Formula.parser().with(Limits.standard().withNodes(TERMS)).parse(DATA + text);
  }

  public static Model of(String text) {
    double[] ones = new double[TERMS];
    Arrays.fill(ones, 1);
    Model model = unbound(text).withData(Map.of("ones", ones));
    assertThrows(IllegalArgumentException.class, model::outputs);
    return model;
  }
}
