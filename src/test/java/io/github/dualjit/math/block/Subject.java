package io.github.dualjit.math.block;

import java.math.BigDecimal;
import java.util.SplittableRandom;

/** The whole-block functions behind one signature. All but {@code POW} ignore {@code y}. */
enum Subject {
  EXP(1, 1.1),
  EXPM1(2, 1),
  ERF(4, 1),
  ERF_SLOPE(3, 1),
  LOG(1, 1.1),
  LOG1P(2, 2),
  SIN(1.1, 1.3),
  COS(1.1, 1.3),
  TANH(2, 2),
  POW(1, 0.6);

  private static final double[] SIZES = {
    0,
    Double.MIN_VALUE,
    Math.nextDown(Double.MIN_NORMAL),
    Double.MIN_NORMAL,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    1e-200,
    1e-20,
    0.5,
    Math.nextDown(1.0),
    1,
    Math.nextUp(1.0),
    2,
    2.5,
    3,
    6,
    19.125,
    88.7,
    88.8,
    103.9,
    104,
    709.78,
    709.79,
    745.13,
    745.14,
    800,
    1023,
    1024,
    1074,
    1075,
    0x1p13,
    0x1p18,
    0x1.8p20,
    0x1.8p23,
    0x1p24 - 1,
    0x1p26,
    0x1p27,
    0x1p31 + 1,
    0x1.8p49,
    0x1p52 - 0.5,
    0x1p52 - 1,
    0x1p52 + 1,
    0x1.8p52,
    0x1p53 - 1,
    0x1p53 + 2,
    0x1p63,
    Float.MAX_VALUE,
    1e200,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  final double ulps;
  final double floatUlps;

  Subject(double ulps, double floatUlps) {
    this.ulps = ulps;
    this.floatUlps = floatUlps;
  }

  /** Special values and the places where a function changes its method, with both signs. */
  static double[] edges() {
    double[] edges = new double[2 * SIZES.length];
    for (int i = 0; i < SIZES.length; i++) {
      edges[2 * i] = SIZES[i];
      edges[2 * i + 1] = -SIZES[i];
    }
    return edges;
  }

  double strict(double x, double y) {
    return switch (this) {
      case EXP -> StrictMath.exp(x);
      case EXPM1 -> StrictMath.expm1(x);
      case ERF -> x == 0 ? x : org.apache.commons.numbers.gamma.Erf.value(x);
      case ERF_SLOPE -> erfSlope(x);
      case LOG -> StrictMath.log(x);
      case LOG1P -> StrictMath.log1p(x);
      case SIN -> StrictMath.sin(x);
      case COS -> StrictMath.cos(x);
      case TANH -> StrictMath.tanh(x);
      case POW -> StrictMath.pow(x, y);
    };
  }

  private static double erfSlope(double x) {
    double rough = StrictMath.exp(-x * x);
    if (rough == 0 || Double.isNaN(rough)) {
      return rough;
    }
    BigDecimal lost = new BigDecimal(x).pow(2).subtract(new BigDecimal(x * x));
    return 2 / StrictMath.sqrt(Math.PI) * (rough - rough * lost.doubleValue());
  }

  double scalar(double x, double y) {
    return switch (this) {
      case EXP -> Exp.scalar(x);
      case EXPM1 -> Expm1.scalar(x);
      case ERF -> Erf.scalar(x);
      case ERF_SLOPE -> ErfSlope.scalar(x);
      case LOG -> Log.scalar(x);
      case LOG1P -> Log1p.scalar(x);
      case SIN -> Sin.scalar(x);
      case COS -> Cos.scalar(x);
      case TANH -> Tanh.scalar(x);
      case POW -> Pow.scalar(x, y);
    };
  }

  double single(float x, float y) {
    return switch (this) {
      case EXP -> Exp.single(x);
      case EXPM1 -> Expm1.single(x);
      case ERF -> Erf.single(x);
      case ERF_SLOPE -> ErfSlope.single(x);
      case LOG -> Log.single(x);
      case LOG1P -> Log1p.single(x);
      case SIN -> Sin.single(x);
      case COS -> Cos.single(x);
      case TANH -> Tanh.single(x);
      case POW -> Pow.single(x, y);
    };
  }

  void block(double[] x, double[] y, double[] result, double[][] work, int count) {
    switch (this) {
      case EXP -> Exp.block(x, result, work, count);
      case EXPM1 -> Expm1.block(x, result, work, count);
      case ERF -> Erf.block(x, result, work, count);
      case ERF_SLOPE -> ErfSlope.block(x, result, work, count);
      case LOG -> Log.block(x, result, work, count);
      case LOG1P -> Log1p.block(x, result, work, count);
      case SIN -> Sin.block(x, result, work, count);
      case COS -> Cos.block(x, result, work, count);
      case TANH -> Tanh.block(x, result, work, count);
      case POW -> Pow.block(x, y, result, work, count);
    }
  }

  void block(float[] x, float[] y, float[] result, float[][] work, int count) {
    switch (this) {
      case EXP -> Exp.block(x, result, work, count);
      case EXPM1 -> Expm1.block(x, result, work, count);
      case ERF -> Erf.block(x, result, work, count);
      case ERF_SLOPE -> ErfSlope.block(x, result, work, count);
      case LOG -> Log.block(x, result, work, count);
      case LOG1P -> Log1p.block(x, result, work, count);
      case SIN -> Sin.block(x, result, work, count);
      case COS -> Cos.block(x, result, work, count);
      case TANH -> Tanh.block(x, result, work, count);
      case POW -> Pow.block(x, y, result, work, count);
    }
  }

  /** Fills a block from one of several ranges, the tails of the given precision among them. */
  void sample(SplittableRandom random, boolean single, double[] x, double[] y) {
    int kind = random.nextInt(6);
    double largestLog = single ? 105 : 750;
    for (int i = 0; i < x.length; i++) {
      double unit = random.nextDouble(-1, 1);
      x[i] =
          switch (kind) {
            case 0 -> unit;
            case 1 -> 20 * unit;
            case 2 -> largestLog * unit;
            case 3 -> 1 + Math.scalb(unit, -random.nextInt(single ? 20 : 50));
            case 4 -> Math.scalb(unit, random.nextInt(-30, 28));
            default ->
                Math.copySign(StrictMath.exp(random.nextDouble(-largestLog, largestLog)), unit);
          };
      if ((this == LOG || this == POW) && kind != 1) {
        x[i] = Math.abs(x[i]);
      }
      if (this == LOG1P && kind > 2) {
        // Next to the pole, and otherwise inside the domain.
        x[i] = kind == 3 ? -x[i] : x[i] < -1 ? -x[i] : x[i];
      }
      // StrictMath.pow can be hundreds of ulps off when the exponent is beyond 2^31.
      double largestExponent =
          Math.min(0x1p31, largestLog / Math.abs(StrictMath.log(Math.abs(x[i]))));
      y[i] = kind == 1 ? random.nextInt(-14, 15) : largestExponent * random.nextDouble(-1, 1);
    }
  }

  static float[] narrowed(double[] values) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      narrow[i] = (float) values[i];
    }
    return narrow;
  }
}
