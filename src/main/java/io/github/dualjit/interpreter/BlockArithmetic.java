package io.github.dualjit.interpreter;

import io.github.dualjit.op.Instruction;
import java.util.Arrays;

/** Built-in instructions on the first {@code n} elements of arrays, all double or all float. */
final class BlockArithmetic {
  private BlockArithmetic() {}

  static void fill(Object t, double value, int n) {
    if (t instanceof double[] doubles) {
      Arrays.fill(doubles, 0, n, value);
    } else {
      Arrays.fill((float[]) t, 0, n, (float) value);
    }
  }

  static void scale(Object t, double factor, Object a, int n) {
    if (t instanceof double[] doubles) {
      scale(doubles, factor, (double[]) a, n);
    } else {
      scale((float[]) t, (float) factor, (float[]) a, n);
    }
  }

  private static void scale(double[] t, double factor, double[] a, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = factor * a[k];
    }
  }

  private static void scale(float[] t, float factor, float[] a, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = factor * a[k];
    }
  }

  /** Operands beyond the instruction's arity are ignored, but a square has its own twice. */
  static void apply(Instruction instruction, Object t, Object a, Object b, Object c, int n) {
    if (t instanceof double[] doubles) {
      apply(instruction, doubles, (double[]) a, (double[]) b, (double[]) c, n);
    } else {
      apply(instruction, (float[]) t, (float[]) a, (float[]) b, (float[]) c, n);
    }
  }

  private static void apply(
      Instruction instruction, double[] t, double[] a, double[] b, double[] c, int n) {
    switch (instruction) {
      case ADD -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] + b[k];
        }
      }
      case SUBTRACT -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] - b[k];
        }
      }
      case MULTIPLY, SQUARE -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] * b[k];
        }
      }
      case DIVIDE -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] / b[k];
        }
      }
      case NEGATE -> {
        for (int k = 0; k < n; k++) {
          t[k] = -a[k];
        }
      }
      case PLUS_ZERO -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] + 0;
        }
      }
      case FUSED -> {
        for (int k = 0; k < n; k++) {
          t[k] = Math.fma(a[k], b[k], c[k]);
        }
      }
      default -> {
        for (int k = 0; k < n; k++) {
          t[k] = instruction.apply(a[k], b[k], c[k]);
        }
      }
    }
  }

  private static void apply(
      Instruction instruction, float[] t, float[] a, float[] b, float[] c, int n) {
    switch (instruction) {
      case ADD -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] + b[k];
        }
      }
      case SUBTRACT -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] - b[k];
        }
      }
      case MULTIPLY, SQUARE -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] * b[k];
        }
      }
      case DIVIDE -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] / b[k];
        }
      }
      case NEGATE -> {
        for (int k = 0; k < n; k++) {
          t[k] = -a[k];
        }
      }
      case PLUS_ZERO -> {
        for (int k = 0; k < n; k++) {
          t[k] = a[k] + 0;
        }
      }
      case FUSED -> {
        for (int k = 0; k < n; k++) {
          t[k] = Math.fma(a[k], b[k], c[k]);
        }
      }
      default -> {
        for (int k = 0; k < n; k++) {
          t[k] = (float) instruction.apply(a[k], b[k], c[k]);
        }
      }
    }
  }
}
