package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/**
 * The Jacobian of a bundle adjustment: 30,000 views of 5,000 points by 50 cameras. A camera is a
 * rotation vector, a shift, a focal length and two coefficients of distortion.
 */
final class Bundle implements Example.Sparse {
  private static final int ROW = 12;

  private final int cameras = 50;
  private final int points = 5000;
  private final Noise noise = new Noise();
  private final int[] seer = noise.below(6 * points, cameras);
  private final int[] seen = new int[seer.length];
  private final double[] pixels = noise.normal(2 * seer.length, 0, 1);
  private final double[] point = noise.normal(9 * cameras + 3 * points, 0, 1);

  // For each camera, its rotation and then the left Jacobian of that, by rows.
  private final double[] matrices = new double[18 * cameras];

  Bundle() {
    Arrays.setAll(seen, view -> view / 6);
    for (int c = 0; c < cameras; c++) {
      point[9 * c + 5] += 12;
      point[9 * c + 6] += 5;
    }
  }

  @Override
  public String id() {
    return "bundle";
  }

  @Override
  public String text() {
    return """
        var C[cameras, 9], P[points, 3]; param pixel[2*n]; index seer[n], seen[n]
        for c = 0..cameras-1
          x = C[c, 0]; y = C[c, 1]; z = C[c, 2]; turn = sqrt(x^2 + y^2 + z^2)
          s = sin(turn)/turn; t = (1 - cos(turn))/turn^2
          R[c, 0, 0] = cos(turn) + t*x^2; R[c, 0, 1] = t*x*y - s*z; R[c, 0, 2] = t*x*z + s*y
          R[c, 1, 0] = t*x*y + s*z; R[c, 1, 1] = cos(turn) + t*y^2; R[c, 1, 2] = t*y*z - s*x
          R[c, 2, 0] = t*x*z - s*y; R[c, 2, 1] = t*y*z + s*x; R[c, 2, 2] = cos(turn) + t*z^2
        end
        axis(k, i) = C[seer[k], 3 + i] + sum(j = 0..2, R[seer[k], i, j]*P[seen[k], j])
        for k = 0..n-1
          u = axis(k, 0)/axis(k, 2); v = axis(k, 1)/axis(k, 2); radius = u^2 + v^2
          gain = C[seer[k], 6]*(1 + radius*(C[seer[k], 7] + radius*C[seer[k], 8]))
          gain*u - pixel[2*k]
          gain*v - pixel[2*k + 1]
        end
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of(
        "cameras", cameras, "points", points, "seer", seer, "seen", seen, "pixel", pixels);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public int outputs() {
    return pixels.length;
  }

  @Override
  public double[] weights() {
    return new double[0];
  }

  @Override
  public int[][] places() {
    int[][] places = new int[2][ROW * pixels.length];
    for (int at = 0; at < places[0].length; at++) {
      int view = at / (2 * ROW);
      places[0][at] = at / ROW;
      places[1][at] =
          at % ROW + (at % ROW < 9 ? 9 * seer[view] : 9 * (cameras - 1) + 3 * seen[view]);
    }
    return places;
  }

  /** Writes {@code (1 - t*|w|^2)*I + s*[w]x + t*w*w'}, for the vector w at {@code x[c]}. */
  private static void series(double[] x, int c, double s, double t, double[] into, int at) {
    double diagonal = 1 - t * (x[c] * x[c] + x[c + 1] * x[c + 1] + x[c + 2] * x[c + 2]);
    for (int i = 0; i < 3; i++) {
      int j = (i + 1) % 3;
      double cross = s * x[c + (i + 2) % 3];
      into[at + 4 * i] = diagonal + t * x[c + i] * x[c + i];
      into[at + 3 * i + j] = t * x[c + i] * x[c + j] - cross;
      into[at + 3 * j + i] = t * x[c + i] * x[c + j] + cross;
    }
  }

  private static double turn(double[] x, int c) {
    return Math.sqrt(x[c] * x[c] + x[c + 1] * x[c + 1] + x[c + 2] * x[c + 2]);
  }

  private static double rotated(double[] matrix, int row, double[] x, int p) {
    return matrix[row] * x[p] + matrix[row + 1] * x[p + 1] + matrix[row + 2] * x[p + 2];
  }

  @Override
  public void values(double[] x, double[] outputs) {
    double[][] rotations = new double[cameras][9];
    for (int c = 0; c < cameras; c++) {
      double turn = turn(x, 9 * c);
      series(
          x, 9 * c, Math.sin(turn) / turn, (1 - Math.cos(turn)) / (turn * turn), rotations[c], 0);
    }
    for (int k = 0; k < seer.length; k++) {
      int c = 9 * seer[k];
      int p = 9 * cameras + 3 * seen[k];
      double depth = x[c + 5] + rotated(rotations[seer[k]], 6, x, p);
      double u = (x[c + 3] + rotated(rotations[seer[k]], 0, x, p)) / depth;
      double v = (x[c + 4] + rotated(rotations[seer[k]], 3, x, p)) / depth;
      double radius = u * u + v * v;
      double gain = x[c + 6] * (1 + radius * (x[c + 7] + radius * x[c + 8]));
      outputs[2 * k] = gain * u - pixels[2 * k];
      outputs[2 * k + 1] = gain * v - pixels[2 * k + 1];
    }
  }

  @Override
  public double byHand(double[] x, double[] outputs, double[] entries) {
    for (int c = 0; c < 9 * cameras; c += 9) {
      double turn = turn(x, c);
      double s = Math.sin(turn) / turn;
      double t = (1 - Math.cos(turn)) / (turn * turn);
      series(x, c, s, t, matrices, 2 * c);
      series(x, c, t, (1 - s) / (turn * turn), matrices, 2 * c + 9);
    }
    double[] m = matrices;
    for (int k = 0; k < seer.length; k++) {
      int c = 9 * seer[k];
      int p = 9 * cameras + 3 * seen[k];
      double qx = rotated(m, 2 * c, x, p);
      double qy = rotated(m, 2 * c + 3, x, p);
      double qz = rotated(m, 2 * c + 6, x, p);
      double nearness = 1 / (x[c + 5] + qz);
      double u = (x[c + 3] + qx) * nearness;
      double v = (x[c + 4] + qy) * nearness;
      double radius = u * u + v * v;
      double lens = 1 + radius * (x[c + 7] + radius * x[c + 8]);
      double gain = x[c + 6] * lens;
      double growth = 2 * x[c + 6] * (x[c + 7] + 2 * radius * x[c + 8]) * nearness;
      double uu = growth * u * u + gain * nearness;
      double uv = growth * u * v;
      double vv = growth * v * v + gain * nearness;
      double uz = -(uu * u + uv * v);
      double vz = -(uv * u + vv * v);
      double spread = x[c + 6] * radius;
      outputs[2 * k] = gain * u - pixels[2 * k];
      outputs[2 * k + 1] = gain * v - pixels[2 * k + 1];
      int at = 2 * ROW * k;
      times(qy * uz - qz * uv, qz * uu - qx * uz, qx * uv - qy * uu, m, 2 * c + 9, entries, at);
      put(uu, uv, uz, entries, at + 3);
      put(lens * u, spread * u, spread * u * radius, entries, at + 6);
      times(uu, uv, uz, m, 2 * c, entries, at + 9);
      times(
          qy * vz - qz * vv, qz * uv - qx * vz, qx * vv - qy * uv, m, 2 * c + 9, entries, at + 12);
      put(uv, vv, vz, entries, at + 15);
      put(lens * v, spread * v, spread * v * radius, entries, at + 18);
      times(uv, vv, vz, m, 2 * c, entries, at + 21);
    }
    return 0;
  }

  /** Writes a row times the matrix that starts at {@code m[i]}. */
  private static void times(
      double a, double b, double c, double[] m, int i, double[] into, int at) {
    put(
        a * m[i] + b * m[i + 3] + c * m[i + 6],
        a * m[i + 1] + b * m[i + 4] + c * m[i + 7],
        a * m[i + 2] + b * m[i + 5] + c * m[i + 8],
        into,
        at);
  }

  private static void put(double a, double b, double c, double[] into, int at) {
    into[at] = a;
    into[at + 1] = b;
    into[at + 2] = c;
  }
}
