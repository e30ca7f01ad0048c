package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.JacobianKernel;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A stream of version 3 opens without the class that it was read from. */
class StoredMethodTest {
  private static final double[] TIMES = {0.5, 1, 2, 3, 5, 8, 9, 11, 12, 15, 17, 20};
  private static final double[] TABLE = {1, 4, 9, 16};

  /** What model-v3.ser holds: a throw, an array updated in place, a loop on x, and data. */
  private static void stored(double[] x, double[] out) {
    if (x[0] < 0) {
      throw new IllegalArgumentException("negative");
    }
    double[] u = new double[40];
    for (int i = 0; i < 40; i++) {
      u[i] = i * x[1];
    }
    for (int i = 1; i < 40; i++) {
      u[i] += 0.5 * u[i - 1];
    }
    double root = 1;
    while (Math.abs(root * root - x[0]) > 1e-12 * x[0]) {
      root = (root + x[0] / root) / 2;
    }
    out[0] = root * TABLE[(int) x[1]];
    for (double t : TIMES) {
      out[1] += Math.exp(-t * x[0]);
    }
    out[1] += u[39];
  }

  private static Model opened() throws Exception {
    try (InputStream bytes = StoredMethodTest.class.getResourceAsStream("/serial/model-v3.ser");
        ObjectInputStream in = new ObjectInputStream(bytes)) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("io.github.dualjit.expr.*;!*"));
      return (Model) in.readObject();
    }
  }

  @Test
  void itGivesTheMethodsValuesAndTheirDerivatives() throws Exception {
    double[] x = {0.25, 2.5};
    double[] expected = new double[2];
    stored(x, expected);
    double decay = 0;
    for (double t : TIMES) {
      decay -= t * Math.exp(-t * x[0]);
    }
    double[] values = new double[2];
    double[] entries = new double[4];
    Jit.standard().jacobian(opened()).evaluate(x, values, entries);
    assertArrayEquals(expected, values, 1e-12);
    assertArrayEquals(new double[] {9, 0, decay, 76}, entries, 1e-9);
    assertEquals(
        List.of(),
        Code.compare(Jit.standard().sparseJacobian(opened()), StoredMethodTest::stored, x));
  }

  @Test
  void itGivesNanWhereTheMethodThrows() throws Exception {
    JacobianKernel kernel = Jit.standard().jacobian(opened());
    for (double[] x : new double[][] {{-1, 2.5}, {0.25, 4.5}}) {
      double[] values = new double[2];
      kernel.evaluate(x, values, new double[4]);
      assertArrayEquals(new double[] {Double.NaN, Double.NaN}, values);
    }
  }
}
