package io.github.dualjit.examples.spark;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.commonsmath.CommonsMathAdapter;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresOptimizer.Optimum;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Fits a damped wave to partitioned rows, and compares that with the fit on one machine. */
public final class DistributedFit {
  private static final int PARTITIONS = 8;
  private static final int ROWS_PER_PARTITION = 125_000;
  private static final double RELATIVE_TOLERANCE = 1e-10;

  private DistributedFit() {}

  public static void main(String[] args) {
    Model residual = Formula.parse("a*exp(-k*t)*cos(w*t) - y").parameterize("t", "y");
    double[] start = {2, 0.5, 1.8};

    Optimum distributed;
    try (JavaSparkContext spark = new JavaSparkContext(configuration())) {
      distributed = fitOnCluster(spark, residual, start);
    }
    Optimum single = fitOnOneMachine(residual, start);

    for (int i = 0; i < start.length; i++) {
      compare(
          residual.variables().get(i).name(),
          distributed.getPoint().getEntry(i),
          single.getPoint().getEntry(i));
    }
    compare("cost", distributed.getCost(), single.getCost());
  }

  private static SparkConf configuration() {
    SparkConf conf =
        new SparkConf().setAppName("DualJIT fit").setIfMissing("spark.master", "local[*]");
    if (conf.get("spark.master").startsWith("local")) {
      conf.set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.ui.enabled", "false");
    }
    return conf;
  }

  private static Optimum fitOnCluster(JavaSparkContext spark, Model residual, double[] start) {
    JavaRDD<double[][]> data =
        spark
            .parallelize(IntStream.range(0, PARTITIONS).boxed().toList(), PARTITIONS)
            .map(DistributedFit::partition)
            .cache();
    Broadcast<PartitionPass> pass = spark.broadcast(new PartitionPass(Jit.standard(), residual));
    return solve(
        new LeastSquaresBuilder()
            .model(point -> addUp(data, pass, point.toArray()).asResiduals())
            .target(new double[start.length + 1])
            .start(start)
            .maxEvaluations(100)
            .maxIterations(100));
  }

  /** Adds in the partitions' order. Spark's reduce adds as they finish, which varies the bits. */
  private static NormalEquations addUp(
      JavaRDD<double[][]> data, Broadcast<PartitionPass> pass, double[] point) {
    List<NormalEquations> parts = data.map(columns -> pass.value().over(columns, point)).collect();
    return parts.stream().reduce(NormalEquations::plus).orElseThrow();
  }

  private static Optimum fitOnOneMachine(Model residual, double[] start) {
    List<double[][]> parts =
        IntStream.range(0, PARTITIONS).mapToObj(DistributedFit::partition).toList();
    double[] t = parts.stream().flatMapToDouble(part -> Arrays.stream(part[0])).toArray();
    double[] y = parts.stream().flatMapToDouble(part -> Arrays.stream(part[1])).toArray();
    return solve(CommonsMathAdapter.of(residual).leastSquares(Map.of("t", t, "y", y), start));
  }

  /** Makes one partition's columns t and y, where a real job would read them. */
  private static double[][] partition(int index) {
    Random random = new Random(index);
    double[] t = random.doubles(ROWS_PER_PARTITION, index, index + 1.0).toArray();
    double[] y = new double[t.length];
    Arrays.setAll(
        y, i -> 3 * Math.exp(-0.3 * t[i]) * Math.cos(2 * t[i]) + 0.1 * random.nextGaussian());
    return new double[][] {t, y};
  }

  private static Optimum solve(LeastSquaresBuilder problem) {
    return new LevenbergMarquardtOptimizer().optimize(problem.build());
  }

  private static void compare(String name, double distributed, double single) {
    System.out.println(name + " = " + distributed + " on Spark, " + single + " on one machine");
    boolean agree = Math.abs(distributed - single) <= RELATIVE_TOLERANCE * Math.abs(single);
    if (!agree) {
      throw new IllegalStateException("the two fits differ in " + name);
    }
  }
}
