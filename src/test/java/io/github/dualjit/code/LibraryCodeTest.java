package io.github.dualjit.code;

import static io.github.dualjit.code.Methods.draws;
import static io.github.dualjit.code.Methods.kept;
import static io.github.dualjit.code.Methods.read;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.RotationConvention;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.hipparchus.analysis.integration.SimpsonIntegrator;
import org.hipparchus.analysis.interpolation.NevilleInterpolator;
import org.hipparchus.analysis.interpolation.SplineInterpolator;
import org.hipparchus.analysis.polynomials.PolynomialFunction;
import org.hipparchus.analysis.polynomials.PolynomialSplineFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.hipparchus.complex.Complex;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaIntegrator;
import org.hipparchus.special.BesselJ;
import org.hipparchus.util.FastMath;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Code that others have written, and that has never heard of derivatives. */
@SuppressWarnings({"UnnecessaryStringBuilder", "CompareToZero"}) // Such code is what is read.
class LibraryCodeTest {
  private static final double[] KNOTS = {0, 0.5, 1.1, 2, 3, 4.5};
  private static final double[] DATA = draws(500, 1);

  private static RealMatrix kernel(double[] x, int size) {
    RealMatrix matrix = MatrixUtils.createRealMatrix(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        matrix.setEntry(
            i, j, Math.exp(-x[0] * Math.pow(DATA[i] - DATA[j], 2)) + (i == j ? x[1] * (1 + i) : 0));
      }
    }
    return matrix;
  }

  @TestFactory
  List<DynamicTest> linearAlgebra() {
    List<DynamicTest> tests = new ArrayList<>();
    for (int size : new int[] {3, 12}) {
      ArrayRealVector y = new ArrayRealVector(draws(size, 2));
      tests.add(
          read(
              "LU " + size,
              x -> new LUDecomposition(kernel(x, size)).getSolver().solve(y).getNorm(),
              2,
              0.3));
      tests.add(
          read(
              "Cholesky " + size,
              x -> Math.log(new CholeskyDecomposition(kernel(x, size)).getDeterminant()),
              2,
              0.3));
      tests.add(
          read(
              "QR " + size,
              x -> new QRDecomposition(kernel(x, size)).getSolver().solve(y).dotProduct(y),
              2,
              0.3));
      tests.add(
          read(
              "products " + size,
              x -> kernel(x, size).multiply(kernel(x, size).transpose()).operate(y).getL1Norm(),
              2,
              0.3));
    }
    tests.add(
        read(
            "eigenvalues",
            x -> new EigenDecompositionSymmetric(kernel(x, 3)).getEigenvalue(0),
            2,
            0.3));
    tests.add(
        read(
            "singular values",
            x -> new SingularValueDecomposition(kernel(x, 3)).getNorm(),
            2,
            0.3));
    return tests;
  }

  private record Decay(double rate) implements OrdinaryDifferentialEquation {
    @Override
    public int getDimension() {
      return 2;
    }

    @Override
    public double[] computeDerivatives(double t, double[] y) {
      return new double[] {y[1], -rate * Math.sin(y[0])};
    }
  }

  @TestFactory
  List<DynamicTest> analysis() {
    PolynomialSplineFunction spline = new SplineInterpolator().interpolate(KNOTS, draws(6, 3));
    BrentSolver solver = new BrentSolver(1e-15, 1e-15, 0);
    return List.of(
        read("a captured spline", x -> spline.value(x[0] * x[1]), 1.3, 1.9),
        read("outside it", x -> spline.value(x[0] * x[1]), 3.3, 1.9),
        read(
            "Neville",
            x -> new NevilleInterpolator().interpolate(KNOTS, x).value(2.4),
            draws(6, 4)),
        read(
            "a polynomial",
            x -> new PolynomialFunction(new double[] {x[0], x[1], 2}).value(x[2]),
            1,
            2,
            3),
        read("Brent", x -> solver.solve(100, t -> t * Math.exp(t) - x[0] * x[1], 0, 2), 1.3, 0.9),
        read(
            "Simpson",
            x ->
                new SimpsonIntegrator(1e-9, 1e-12, 3, 30)
                    .integrate(100_000, t -> Math.exp(-x[0] * t * t), 0, x[1]),
            1.3,
            0.9),
        read(
            "Runge-Kutta",
            x ->
                new ClassicalRungeKuttaIntegrator(0.05)
                    .integrate(new Decay(x[0]), new ODEState(0, new double[] {x[1], 0}), 2)
                    .getPrimaryState()[0],
            1.3,
            0.9));
  }

  @TestFactory
  List<DynamicTest> functions() {
    return List.of(
        read(
            "Commons Numbers",
            x -> Gamma.value(x[0]) * Erf.value(x[1]) + LogGamma.value(x[0] * x[1]),
            2.3,
            0.7),
        read(
            "gamma",
            x ->
                org.hipparchus.special.Gamma.logGamma(x[0])
                    * org.hipparchus.special.Gamma.gamma(x[1]),
            3.3,
            4.7),
        read(
            "erf",
            x -> org.hipparchus.special.Erf.erf(x[0]) + org.hipparchus.special.Erf.erfc(x[1]),
            0.4,
            2.7),
        read("Bessel", x -> BesselJ.value(1, x[0]), 2.3),
        read(
            "a normal law",
            x ->
                new NormalDistribution(x[0], x[1]).cumulativeProbability(1)
                    * new NormalDistribution(x[0], x[1]).density(0.2),
            0.3,
            1.2),
        kept(
            "a likelihood",
            x -> Arrays.stream(DATA).map(new GammaDistribution(null, x[0], x[1])::logDensity).sum(),
            2.3,
            1.2),
        read(
            "complex numbers",
            x -> new Complex(x[0], x[1]).exp().divide(new Complex(x[1], 2)).sqrt().log().norm(),
            0.3,
            1.2),
        read(
            "FastMath",
            x ->
                FastMath.sinCos(x[0]).cos() * FastMath.pow(x[1], 3) * FastMath.log(2, x[1])
                    + FastMath.toRadians(x[0])
                    + FastMath.round(x[1]),
            0.3,
            1.2),
        read(
            "arrays",
            x ->
                MathArrays.linearCombination(x, MathArrays.ebeMultiply(x, x))
                    * MathArrays.safeNorm(x),
            draws(12, 5)),
        read(
            "rotations",
            x ->
                new Rotation(new Vector3D(x[0], 1, x[1]), x[2], RotationConvention.VECTOR_OPERATOR)
                    .applyTo(new Vector3D(x))
                    .crossProduct(Vector3D.PLUS_K)
                    .getNorm(),
            0.3,
            1.2,
            0.8),
        read(
            "statistics",
            x ->
                new DescriptiveStatistics(x).getKurtosis()
                    + new DescriptiveStatistics(x).getVariance(),
            draws(12, 5)),
        kept(
            "a regression",
            x -> {
              SimpleRegression line = new SimpleRegression();
              for (double t : DATA) {
                line.addData(t, Math.exp(x[0] * t) * x[1]);
              }
              return line.getSlope() * line.getRSquare();
            },
            0.7,
            1.2));
  }

  private record Key(int group, String name) {}

  @TestFactory
  List<DynamicTest> theJdk() {
    List<List<Double>> rows =
        IntStream.range(0, 300)
            .mapToObj(i -> List.of(DATA[i], DATA[i + 1], DATA[i + 2]).subList(0, 1 + i % 3))
            .toList();
    Map<Integer, double[]> table =
        IntStream.range(0, 300).boxed().collect(Collectors.toMap(i -> i, i -> draws(2, i)));
    return List.of(
        kept(
            "lists of lists",
            x ->
                rows.stream()
                    .mapToDouble(
                        row -> Math.sin(x[0] * row.stream().mapToDouble(v -> v * x[1]).sum()))
                    .sum(),
            0.7,
            1.2),
        kept(
            "a map by number",
            x ->
                IntStream.range(0, 300)
                    .mapToDouble(i -> Math.sin(table.get(i)[1] * x[0]))
                    .average()
                    .orElse(0),
            0.7),
        kept(
            "its entries",
            x ->
                table.entrySet().stream()
                    .mapToDouble(e -> Math.sin(e.getKey() * 0.01 * e.getValue()[0] * x[0]))
                    .sum(),
            0.7),
        kept(
            "a filter",
            x ->
                Arrays.stream(DATA)
                    .filter(v -> v > 0.5)
                    .map(v -> Math.exp(v * x[0]))
                    .max()
                    .getAsDouble(),
            0.7),
        read("a short sort", x -> Math.pow(Arrays.stream(x).sorted().toArray()[2], 3), draws(7, 6)),
        kept(
            "a long sort",
            x -> Math.pow(Arrays.stream(x).sorted().skip(3).limit(5).sum(), 3),
            IntStream.range(0, 40).mapToDouble(i -> i * 7 % 40 / 9.0).toArray()),
        read(
            "its own collections",
            x -> {
              Map<Key, List<Double>> groups = new HashMap<>();
              for (int i = 0; i < x.length; i++) {
                groups
                    .computeIfAbsent(new Key(i % 3, "g" + i % 2), key -> new ArrayList<>())
                    .add(x[i] * x[i]);
              }
              TreeMap<String, Double> sums = new TreeMap<>();
              groups.forEach(
                  (key, values) ->
                      values.forEach(value -> sums.merge(key.name(), value, Double::sum)));
              Deque<Double> queue = new ArrayDeque<>(sums.values());
              return queue.removeFirst() * Math.sin(queue.removeLast());
            },
            draws(14, 7)),
        read(
            "collectors",
            x ->
                Arrays.stream(x).boxed().collect(Collectors.toList()).get(1)
                    * Collections.max(List.of(x[0], x[1], x[2])),
            0.3,
            0.5,
            0.1),
        kept(
            "its own generator",
            x -> {
              Random random = new Random(42);
              double payoff = 0;
              for (int path = 0; path < 2000; path++) {
                payoff += Math.exp(x[0] * random.nextGaussian()) * random.nextDouble();
              }
              return payoff;
            },
            0.3),
        read(
            "text",
            x ->
                x[0]
                    * x[0]
                    * Double.parseDouble(
                        new StringBuilder()
                            .append(1)
                            .append('.')
                            .append(String.format(Locale.ROOT, "%02d", 5))
                            .toString())
                    * new BigDecimal("0.5").pow(2).doubleValue(),
            0.3),
        read(
            "rounding",
            x ->
                Math.ulp(x[0]) * 1e16 * x[0] * x[0]
                    + Math.floorMod((int) x[1], 3) * x[0]
                    + Math.round((float) x[1])
                    + Double.compare(x[0], x[1]),
            5.3,
            -4.2));
  }
}
