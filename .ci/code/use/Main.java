package use;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import java.util.Arrays;

/** Reads a lambda that calls a private method, on captured records. */
public class Main {
  record Spring(double rest, double stiffness) {}

  private static double energy(Spring[] springs, double[] x) {
    double sum = 0;
    for (int i = 0; i < springs.length; i++) {
      double stretch = x[i] - springs[i].rest();
      sum += springs[i].stiffness() * stretch * stretch;
    }
    return sum;
  }

  public static void main(String[] args) {
    Spring[] springs = {new Spring(1, 2), new Spring(2, 3)};
    double[] gradient = new double[2];
    double value =
        Jit.standard()
            .gradient(Code.of(2, x -> energy(springs, x)))
            .evaluate(new double[] {2, 4}, gradient);
    System.out.println(value + " " + Arrays.toString(gradient));
  }
}
