package io.github.dualjit.code;

/** A number with its gradient and its Hessian by rows, sharing nothing with the product. */
final class Jet {
  final double value;
  final double[] gradient;
  final double[] hessian;

  Jet(double value, int variables) {
    this.value = value;
    gradient = new double[variables];
    hessian = new double[variables * variables];
  }

  /** The chain rule for a function of this and b, given its value and partial derivatives. */
  private Jet chain(
      Jet b, double result, double da, double db, double daa, double dab, double dbb) {
    int n = gradient.length;
    Jet c = new Jet(result, n);
    for (int i = 0; i < n; i++) {
      c.gradient[i] = da * gradient[i] + db * b.gradient[i];
      for (int j = 0; j < n; j++) {
        c.hessian[i * n + j] =
            da * hessian[i * n + j]
                + db * b.hessian[i * n + j]
                + daa * gradient[i] * gradient[j]
                + dab * (gradient[i] * b.gradient[j] + gradient[j] * b.gradient[i])
                + dbb * b.gradient[i] * b.gradient[j];
      }
    }
    return c;
  }

  Jet apply(String function) {
    double a = value;
    double r = 1 / (1 + a * a);
    return switch (function) {
      case "sin" -> chain(this, Math.sin(a), Math.cos(a), 0, -Math.sin(a), 0, 0);
      case "cos" -> chain(this, Math.cos(a), -Math.sin(a), 0, -Math.cos(a), 0, 0);
      case "atan" -> chain(this, Math.atan(a), r, 0, -2 * a * r * r, 0, 0);
      case "abs" -> chain(this, Math.abs(a), Math.signum(a), 0, 0, 0, 0);
      default -> throw new AssertionError(function);
    };
  }

  Jet apply(String operator, Jet other) {
    double a = value;
    double b = other.value;
    // At a tie, each argument of min and max gets half.
    double greater = (1 + Math.signum(a - b)) / 2;
    return switch (operator) {
      case "+" -> chain(other, a + b, 1, 1, 0, 0, 0);
      case "-" -> chain(other, a - b, 1, -1, 0, 0, 0);
      case "*" -> chain(other, a * b, b, a, 0, 1, 0);
      case "/" -> chain(other, a / b, 1 / b, -a / (b * b), 0, -1 / (b * b), 2 * a / (b * b * b));
      case "max" -> chain(other, Math.max(a, b), greater, 1 - greater, 0, 0, 0);
      case "min" -> chain(other, Math.min(a, b), 1 - greater, greater, 0, 0, 0);
      default -> throw new AssertionError(operator);
    };
  }

  double magnitude() {
    double most = Math.abs(value);
    for (double[] part : new double[][] {gradient, hessian}) {
      for (double entry : part) {
        most = Math.max(most, Math.abs(entry));
      }
    }
    return most;
  }
}
