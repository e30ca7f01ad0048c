package io.github.dualjit.jmh.fork;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;

/** A whole program that computes one gradient. It is timed from outside, from launch to exit. */
public final class FirstGradient {
  private FirstGradient() {}

  public static void main(String[] args) {
    double[] gradient = new double[2];
    GradientKernel f = Jit.standard().gradient(Formula.parse("(1 - x)^2 + 100*(y - x^2)^2"));
    f.evaluate(new double[] {-1.2, 1}, gradient);
    if (!(Math.abs(gradient[0] + 215.6) + Math.abs(gradient[1] + 88) < 1e-10)) {
      throw new IllegalStateException("wrong gradient: " + Arrays.toString(gradient));
    }
  }
}
