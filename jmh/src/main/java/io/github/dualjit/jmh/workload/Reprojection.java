package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.List;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.util.FieldSinCos;

/**
 * Where a camera sees a point, less where it was observed. The variables are a rotation vector, a
 * translation, the focal length, two radial distortions and the point.
 */
final class Reprojection extends PointProgram {
  private static final String TEXT =
      """
      angle2 = w1^2 + w2^2 + w3^2
      angle = sqrt(angle2)
      c = cos(angle)
      s = sin(angle)/angle
      along = (1 - c)/angle2*(w1*x + w2*y + w3*z)
      px = c*x + s*(w2*z - w3*y) + along*w1 + t1
      py = c*y + s*(w3*x - w1*z) + along*w2 + t2
      pz = c*z + s*(w1*y - w2*x) + along*w3 + t3
      u = px/pz
      v = py/pz
      r2 = u^2 + v^2
      scale = f*(1 + r2*(k1 + k2*r2))
      scale*u - 0.25
      scale*v - 0.75
      """;
  private static final List<String> VARIABLES =
      List.of("w1", "w2", "w3", "t1", "t2", "t3", "f", "k1", "k2", "x", "y", "z");

  Reprojection(double target) {
    super("camera-jac-12", Shape.JACOBIAN, 12, target);
  }

  @Override
  int outputCount() {
    return 2;
  }

  @Override
  Model model() {
    return Formula.parse(TEXT, VARIABLES, List.of());
  }

  @Override
  double byHand(double[] in, double[] values, double[] jacobian) {
    double w1 = in[0];
    double w2 = in[1];
    double w3 = in[2];
    double x = in[9];
    double y = in[10];
    double z = in[11];
    double angle2 = w1 * w1 + w2 * w2 + w3 * w3;
    double angle = Math.sqrt(angle2);
    double inverse2 = 1 / angle2;
    double c = Math.cos(angle);
    double s = Math.sin(angle) / angle;
    double k = (1 - c) * inverse2;
    double dot = w1 * x + w2 * y + w3 * z;
    double along = k * dot;
    double cross1 = w2 * z - w3 * y;
    double cross2 = w3 * x - w1 * z;
    double cross3 = w1 * y - w2 * x;
    double nearness = 1 / (c * z + s * cross3 + along * w3 + in[5]);
    double u = (c * x + s * cross1 + along * w1 + in[3]) * nearness;
    double v = (c * y + s * cross2 + along * w2 + in[4]) * nearness;
    double r2 = u * u + v * v;
    double f = in[6];
    double distortion = 1 + r2 * (in[7] + in[8] * r2);
    double scale = f * distortion;
    double bend = 2 * f * (in[7] + 2 * in[8] * r2);

    // How the rotated point moves with the angle, over the angle.
    double ds = (c - s) * inverse2;
    double dk = (s - 2 * k) * inverse2 * dot;
    double turn1 = ds * cross1 + dk * w1 - s * x;
    double turn2 = ds * cross2 + dk * w2 - s * y;
    double turn3 = ds * cross3 + dk * w3 - s * z;

    for (int row = 0; row < 2; row++) {
      double own = row == 0 ? u : v;
      values[row] = scale * own - (row == 0 ? 0.25 : 0.75);
      // The row's partials by the point in the camera's frame.
      double a1 = (row == 0 ? bend * own * u + scale : bend * own * u) * nearness;
      double a2 = (row == 0 ? bend * own * v : bend * own * v + scale) * nearness;
      double a3 = -(a1 * u + a2 * v);
      double turn = a1 * turn1 + a2 * turn2 + a3 * turn3;
      double axial = k * (a1 * w1 + a2 * w2 + a3 * w3);
      int at = 12 * row;
      jacobian[at] = w1 * turn + s * (y * a3 - z * a2) + x * axial + along * a1;
      jacobian[at + 1] = w2 * turn + s * (z * a1 - x * a3) + y * axial + along * a2;
      jacobian[at + 2] = w3 * turn + s * (x * a2 - y * a1) + z * axial + along * a3;
      jacobian[at + 3] = a1;
      jacobian[at + 4] = a2;
      jacobian[at + 5] = a3;
      jacobian[at + 6] = distortion * own;
      jacobian[at + 7] = f * own * r2;
      jacobian[at + 8] = f * own * r2 * r2;
      jacobian[at + 9] = c * a1 + s * (a2 * w3 - a3 * w2) + axial * w1;
      jacobian[at + 10] = c * a2 + s * (a3 * w1 - a1 * w3) + axial * w2;
      jacobian[at + 11] = c * a3 + s * (a1 * w2 - a2 * w1) + axial * w3;
    }
    return values[0];
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] in, T[] outputs) {
    T angle2 = in[0].square().add(in[1].square()).add(in[2].square());
    T angle = angle2.sqrt();
    FieldSinCos<T> both = angle.sinCos();
    T c = both.cos();
    T s = both.sin().divide(angle);
    T dot = in[0].multiply(in[9]).add(in[1].multiply(in[10])).add(in[2].multiply(in[11]));
    T along = c.negate().add(1).divide(angle2).multiply(dot);
    T depth = moved(in, 2, c, s, along);
    T u = moved(in, 0, c, s, along).divide(depth);
    T v = moved(in, 1, c, s, along).divide(depth);
    T r2 = u.square().add(v.square());
    T scale = in[6].multiply(r2.multiply(in[7].add(in[8].multiply(r2))).add(1));
    outputs[0] = scale.multiply(u).subtract(0.25);
    outputs[1] = scale.multiply(v).subtract(0.75);
  }

  private static <T extends CalculusFieldElement<T>> T moved(T[] in, int axis, T c, T s, T along) {
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    T cross = in[next].multiply(in[9 + last]).subtract(in[last].multiply(in[9 + next]));
    T rotated = c.multiply(in[9 + axis]).add(s.multiply(cross)).add(along.multiply(in[axis]));
    return rotated.add(in[3 + axis]);
  }
}
